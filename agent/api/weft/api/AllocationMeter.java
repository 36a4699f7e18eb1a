package weft.api;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Reads the JVM's own count of the bytes that the current thread has allocated. */
final class AllocationMeter {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final long thread = Thread.currentThread().getId();
  /** On older JDKs, to ask allocates. */
  private final long bytesToAsk;

  AllocationMeter() {
    if (read() < 0) {
      throw Engine.cannotCheck(
          "the JVM does not count what this thread allocates, as it never does for a virtual thread",
          null);
    }
    long before = read();
    bytesToAsk = read() - before;
  }

  long measure(Runnable action) {
    long before = read();
    action.run();
    return Math.max(read() - before - bytesToAsk, 0);
  }

  private long read() {
    return threads.getThreadAllocatedBytes(thread);
  }
}
