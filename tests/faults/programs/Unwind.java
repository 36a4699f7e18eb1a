import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * Two threads wait at the bottom of a deep stack until the file {@code go} appears. They then
 * return in step, and allocate in each frame. Every frame is of a class of its own.
 */
public final class Unwind {
  private static final int DEPTH = 1000;
  private static volatile Object sink;

  /** Each level has a copy, in its own loader. */
  public static final class Level implements IntConsumer {
    static volatile Object made;
    private final IntConsumer below;
    private final IntConsumer meet;

    public Level(IntConsumer below, IntConsumer meet) {
      this.below = below;
      this.meet = meet;
    }

    @Override
    public void accept(int depth) {
      made = new int[1];
      below.accept(depth + 1);
      meet.accept(depth);
      made = new int[1];
    }
  }

  private Unwind() {}

  public static void main(String[] args) throws Exception {
    AtomicIntegerArray arrived = new AtomicIntegerArray(DEPTH);
    IntConsumer meet = depth -> {
      arrived.incrementAndGet(depth);
      for (int spins = 0; arrived.get(depth) < 2; spins++) {
        if (spins > 100_000)
          Thread.yield();
      }
    };
    CountDownLatch atBottom = new CountDownLatch(2);
    IntConsumer chain = depth -> {
      atBottom.countDown();
      while (!new File("go").exists()) LockSupport.parkNanos(1_000_000);
      // The heap sampler notices a thread that is older than the agent only after a while.
      for (int i = 0; i < 2000; i++) sink = new byte[8192];
    };
    URL[] path = {Unwind.class.getProtectionDomain().getCodeSource().getLocation()};
    for (int i = 0; i < DEPTH; i++) {
      chain = (IntConsumer) new URLClassLoader(path, null)
                  .loadClass("Unwind$Level")
                  .getConstructor(IntConsumer.class, IntConsumer.class)
                  .newInstance(chain, meet);
    }
    IntConsumer top = chain;
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 2; i++) threads.add(new Thread(() -> top.accept(0)));
    threads.forEach(Thread::start);
    atBottom.await();
    System.out.println("ready");
    for (Thread thread : threads) thread.join();
    System.out.println("unwound " + arrived.get(0));
  }
}
