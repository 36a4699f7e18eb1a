/** The explicit kinds of site. */
public final class Basics {
  static final Object[] KEPT = new Object[200]; // weft: array Object[] allocated=1 live=1
  static Object sink;

  static class Item {
    long value;

    Item() {
      this(1); // weft: none
    }

    Item(int value) {
      if (value < 0)
        throw new IllegalStateException(); // weft: new IllegalStateException allocated=5 live=0
      this.value = value;
    }
  }

  static final class Part extends Item {
    Part() {
      super(2); // weft: none
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 1000; i++) {
      KEPT[i % 100] = new Item(); // weft: new Item allocated=1000 live=100 freed=900
      sink = new Part(); // weft: new Part allocated=1000 live=0
      sink = new int[i]; // weft: array int[] allocated=1000 live=0
    }
    for (int i = 0; i < 10; i++) {
      try {
        sink = new Item(i - 5); // weft: new Item allocated=5
      } catch (IllegalStateException expected) {
        sink = null;
      }
    }
    // weft: multi-array long[][][] allocated=1 live=1; multi-array long[][] allocated=2 live=2
    // weft: multi-array long[] allocated=6 live=6
    KEPT[100] = new long[2][3][4];
    sink = new byte[3][2][]; // weft: multi-array * allocated=4 live=0
    sink = new byte[0][2]; // weft: multi-array * allocated=1 live=0
    sink = null;
  }
}
