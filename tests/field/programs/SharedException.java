// A failure is added as suppressed to one shared exception.
//
// Kind: heap
// Holder: SharedException.TIMEOUT

public class SharedException {
  static final RuntimeException TIMEOUT = new RuntimeException("timed out");

  static void call() {
    throw Traffic.fixed ? new RuntimeException("timed out") : TIMEOUT;
  }

  static void request(int i) {
    try {
      call();
    } catch (RuntimeException e) {
      e.addSuppressed(new IllegalStateException("while serving " + i)); // @leak
    }
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 2000, SharedException::request);
  }
}
