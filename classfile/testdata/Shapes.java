import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Has everything that refers to a code offset, and prints what depends on it. */
public class Shapes extends Exception {
  private static final long serialVersionUID = 1;

  @Target(ElementType.TYPE_USE)
  @Retention(RetentionPolicy.RUNTIME)
  @interface Seen {
    String[] value() default {};

    ElementType kind() default ElementType.TYPE;

    Deprecated inner() default @Deprecated;
  }

  @Target(ElementType.TYPE_USE)
  @interface Unseen {}

  Shapes(int n) {
    super(n > 2 ? "many" : "few");
  }

  static int switches(int n) {
    switch (n) {
      case 1:
        n += 10;
        break;
      case 2:
      case 3:
        n += 1000;
        break;
      default:
        n--;
    }
    switch (n) {
      case -1:
        return 7;
      case 1002:
        return 8;
      default:
        return n;
    }
  }

  static double loops(int n, long seed, Object[][] table) {
    double sum = 0.5;
    for (int i = 0; i < n; i++) {
      float part = i * 1.5f;
      sum += seed + (i % 2 == 0 ? part : table[0] == null ? 1e100 : table[0].length);
    }
    do {
      sum /= 2;
    } while (sum > 3);
    return sum;
  }

  static Object uninitialized(int n) {
    return new StringBuilder(new Shapes(n > 1 ? n : -n).getMessage()).append(n == 3 ? 'y' : 'n');
  }

  static int handlers(int n) {
    try {
      synchronized (Shapes.class) {
        return 6 / n;
      }
    } catch (@Seen ArithmeticException e) {
      return e.getStackTrace()[0].getLineNumber();
    } finally {
      System.out.print('.');
    }
  }

  static int annotations(Object value) {
    @Seen(value = {"a", "b"}, kind = ElementType.FIELD, inner = @Deprecated)
    List<@Unseen String> list = new @Seen ArrayList<>();
    if (value instanceof @Unseen String) {
      list.add((@Seen String) value);
    }
    Supplier<Object> maker = @Seen Object::new;
    return list.size() + java.util.Collections.<@Seen Object>singleton(maker.get()).size();
  }

  public static void main(String[] args) {
    for (int n = 0; n < 4; n++) {
      System.out.println(switches(n) + " " + loops(n, 1L << 40, new Object[2][n]) + " "
          + uninitialized(n) + " " + handlers(n) + " " + annotations(n > 1 ? "s" : null));
    }
  }
}
