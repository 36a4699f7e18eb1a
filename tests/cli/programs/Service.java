import java.io.IOException;

/** Makes garbage on two lines, for a number of rounds or else until its input ends. */
public final class Service {
  static volatile Object last;

  static void round() {
    for (int i = 0; i < 2000; i++) {
      last = new long[4];
      last = new StringBuilder(0);
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 0) {
      for (int left = Integer.parseInt(args[0]); left > 0; left--) {
        round();
        Thread.sleep(50);
        System.gc();
      }
      return;
    }
    System.out.println("ready");
    while (System.in.read() >= 0) {
      round();
      System.out.println("done");
    }
  }
}
