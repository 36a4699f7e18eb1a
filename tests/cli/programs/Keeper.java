/** Keeps one in ten of its arrays, and never reaches its last site. */
public final class Keeper {
  static final Object[] KEPT = new Object[10];

  public static void main(String[] args) {
    for (int i = 0; i < 100; i++) {
      KEPT[i % 10] = new long[8];
    }
    System.out.println(System.getProperty("greeting"));
    if (args.length > 0) {
      throw new IllegalStateException();
    }
  }
}
