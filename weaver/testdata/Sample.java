import java.util.List;
import java.util.function.Supplier;

/** One method for each kind of probe, and one without a site. */
final class Sample {
  static Object object() {
    return new Object();
  }

  static Object array() {
    return new int[1];
  }

  static Object multiArray() {
    return new int[1][2][3][];
  }

  static Object value(String text) {
    return text.substring(1, 2);
  }

  static Object result(List<?> list) {
    return list.iterator();
  }

  static Supplier<Object> reference() {
    return Sample::new;
  }

  static int untouched(int number) {
    return number + 1;
  }
}
