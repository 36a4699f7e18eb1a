// clang-format off
package shop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** One of each kind of site, in each kind of class and method. */
@SuppressWarnings({"unused", "serial"})
public class Cart {
  static final String NAME = "a" + "constant" + 1;
  static final boolean DEBUG = false;
  static final int[][] TABLE = {{1}, {2, 3}};

  @Deprecated
  final List<Object> items =
      new ArrayList<>();

  enum Size {
    SMALL,
    LARGE {
      @Override
      Object box() {
        return new long[1];
      }
    };

    Object box() {
      return 1L;
    }
  }

  class Line {
    final Object note = new Object();
  }

  Cart() {}

  Cart(int size) {
    this();
    items.add(size);
  }

  Cart(String owner) {
    items.add(new Line());
  }

  Object arrays(int n) {
    byte[][] ragged = new byte[n][];
    return Arrays.asList(ragged.clone(),
        new int[n][n], Arrays.copyOf(ragged,
            n),
        new String[] {"x"});
  }

  String text(String name, int n) {
    if (DEBUG) {
      name = "never " + n;
    }
    name += n;
    assert n > 0 : "n is " + n;
    return name
        .substring(1)
        .trim() + (n > 1
            ? new Object()
            : name + '!');
  }

  long boxes(List<Integer> numbers, Long total) {
    for (Integer number :
        numbers) {
      total += number;
    }
    total++;
    Double half = (double) total / 2;
    return total;
  }

  Object functions(int n) throws Exception {
    Supplier<Object> plain = () -> new Object();
    Supplier<Object> capturing = () -> new int[n];
    Supplier<List<String>> maker = ArrayList::new;
    Supplier<Line> inner = Line::new;
    IntFunction<int[]> array = int[]::new;
    Function<Object, String> unbound = Object::toString;
    Supplier<Integer> bound = items::size;
    Function<String, Supplier<Object>> nested = outer -> {
      Object first = new Object();
      return () -> new Object[] {first, outer, items};
    };
    return Cart.class.getDeclaredConstructor().newInstance();
  }

  static Object classes() {
    class Local {
      Object make() {
        return new Object() {
          final Object field = new char[1];
        };
      }
    }
    return new ArrayList<Object>() {
      {
        add(new Local());
      }
    }.add(new Exception() {});
  }
}

interface Till {
  Object SHARED = new Object();
}
