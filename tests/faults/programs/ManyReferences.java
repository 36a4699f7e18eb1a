/** Calls many_references.cc, whose library is the argument. */
public final class ManyReferences {
  private ManyReferences() {}

  private static native void hold();

  public static void main(String[] args) {
    System.load(args[0]);
    hold();
    System.out.println(Late.make().length);
  }

  /** The native code is the first to ask for this class. */
  private static final class Late {
    static int[] make() {
      return new int[7];
    }
  }
}
