/** Statements before {@code super(...)} and {@code this(...)}, as Java 25 allows. */
public final class Prologue extends Exception {
  private static final long serialVersionUID = 1;
  final int[] early;

  Prologue(int size) {
    early = new int[size]; // weft: array int[] allocated=10
    Throwable cause;
    try {
      cause = size > 4 ? new Error() : null; // weft: new Error allocated=5
    } catch (RuntimeException e) {
      cause = e;
    }
    super(cause); // weft: none
  }

  Prologue(String size) {
    // weft: new StringBuilder allocated=10
    StringBuilder digits = new StringBuilder(switch (size.length()) {
      case 1 -> {
        try {
          yield size;
        } catch (RuntimeException e) {
          yield "0";
        }
      }
      default -> "0";
    });
    this(digits.charAt(0) - '0'); // weft: none
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) new Prologue("" + i); // weft: new Prologue allocated=10
  }
}
