import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts probes and guards under the strain that its argument names. */
public final class Strained {
  private static final List<String> NAMES = Arrays.asList("a", "b");
  static volatile Object published;

  private Strained() {}

  static Object work() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(8);
    // A stream that takes a ReentrantLock would make the JVM warn where the stack runs out.
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (String name : NAMES) out.write(name.length());
    }
    return published = new Object[] {bytes.toByteArray(), new int[2][2]};
  }

  static void recurse() throws IOException {
    work();
    recurse();
  }

  static void workForEver() {
    try {
      while (true) work();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  static void exhaustHeap() throws IOException {
    List<Object> kept = new ArrayList<>();
    try {
      while (true) kept.add(work());
    } catch (OutOfMemoryError expected) {
      kept.clear();
    }
  }

  public static void main(String[] args) throws Exception {
    work();
    if (args[0].equals("heap"))
      exhaustHeap();
    for (int i = 0; i < 4 && args[0].equals("stack"); i++) {
      try {
        recurse();
      } catch (StackOverflowError expected) {
        work();
      }
    }
    for (int i = 0; i < 4 && args[0].equals("threads"); i++) {
      Thread thread = new Thread(Strained::workForEver);
      thread.setDaemon(true);
      thread.start();
      Thread.sleep(50);
    }
    System.out.println("ready");
    if (args[0].equals("wait"))
      Thread.sleep(Long.MAX_VALUE);
  }
}
