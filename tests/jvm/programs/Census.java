import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.management.ObjectName;

/** Prints the JVM's own word on its objects: a class histogram, and the bytes of some arrays. */
public final class Census {
  static final List<Object> KEPT = new ArrayList<>();
  static Object sink;

  static class Small implements Cloneable {
    Object copy() throws CloneNotSupportedException {
      return clone();
    }
  }

  static final class Large extends Small {
    long first;
    Object second;
    byte third;
  }

  static Object make(Random random) throws Exception {
    switch (random.nextInt(6)) {
      case 0:
        return new Small();
      case 1:
        return new Large().copy();
      case 2:
        return new Small[random.nextInt(40)];
      case 3:
        return new Large[random.nextInt(3)][random.nextInt(9)];
      case 4:
        return Large.class.getDeclaredConstructor().newInstance();
      default:
        return new Small[3].clone();
    }
  }

  static void primitives() {
    for (int i = 0; i < 3000; i++) {
      int length = i % 67;
      sink = new boolean[length];
      sink = new char[length];
      sink = new float[length];
      sink = new long[length];
    }
  }

  public static void main(String[] args) throws Exception {
    com.sun.management.ThreadMXBean bean =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long id = Thread.currentThread().getId();
    primitives();
    bean.getThreadAllocatedBytes(id);
    long first = bean.getThreadAllocatedBytes(id);
    long second = bean.getThreadAllocatedBytes(id);
    primitives();
    long third = bean.getThreadAllocatedBytes(id);
    System.out.println("primitives " + 2 * (third - second - (second - first)));

    Random random = new Random(1);
    for (int i = 0; i < 30000; i++) {
      sink = make(random);
      if (random.nextInt(3) == 0)
        KEPT.add(sink);
    }
    sink = null;
    // Under some collectors the histogram does not collect, and one cycle may leave some garbage.
    for (int i = 0; i < 3; i++) System.gc();
    String histogram = (String) ManagementFactory.getPlatformMBeanServer().invoke(
        new ObjectName("com.sun.management:type=DiagnosticCommand"), "gcClassHistogram",
        new Object[] {new String[0]}, new String[] {String[].class.getName()});
    for (String line : histogram.split("\n")) {
      String[] cells = line.trim().split(" +");
      if (!line.contains("Census$"))
        continue;
      String type = Class.forName(cells[3]).getTypeName();
      System.out.println(type + ".live " + cells[1] + "\n" + type + ".live_bytes " + cells[2]);
    }
  }
}
