import java.io.File;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * Keeps objects in every way that a JVM can, and stands still until the file {@code stop} appears.
 */
public final class Inhabited {
  static final Map<Integer, Object> MAP = new HashMap<>();
  static final List<Object> KEPT = new ArrayList<>();
  static final ThreadLocal<Object> OF_THREAD = new ThreadLocal<>();
  static final CountDownLatch NEVER = new CountDownLatch(1);
  static final ClassValue<Object> OF_CLASS = new ClassValue<Object>() {
    @Override
    protected Object computeValue(Class<?> type) {
      return new InClassValue();
    }
  };
  static volatile Object sink;

  interface Constants {
    Object CONSTANT = new InInterface();
    int NUMBER = KEPT.size();
  }

  static class Base implements Constants {
    long wide;
    Object first = new InField();
    byte narrow;
  }

  static final class Derived extends Base implements Comparable<Derived> {
    Object second = new InField[3][2];
    Derived next;

    @Override
    public int compareTo(Derived other) {
      return 0;
    }
  }

  /** Another loader loads it too. */
  public static final class Plugin {
    static final Object[] STATE = {new long[77], new Plugin()};
  }

  static final class InField {}
  static final class InInterface {}
  static final class InClassValue {}
  static final class InThreadLocal {}
  static final class InLocal {}
  static final class InVirtualThread {}
  static final class InLambda {}
  static final class Softly {}
  static final class Garbage {}

  private Inhabited() {}

  static void hold(Object object) {
    try {
      NEVER.await();
    } catch (InterruptedException e) {
      sink = e;
    }
    sink = object;
  }

  static void fill() throws Exception {
    Derived chain = null;
    for (int i = 0; i < 20_000; i++) {
      MAP.put(i, i % 2 == 0 ? "item " + i : new short[i % 50]);
      Derived link = new Derived();
      link.next = chain;
      chain = link;
      sink = new Garbage();
    }
    InLambda captured = new InLambda();
    Supplier<Object> lambda = () -> captured;
    Object[] all = {chain, lambda, Constants.CONSTANT, new TreeMap<>(MAP),
        new ConcurrentHashMap<>(MAP), new LinkedList<>(MAP.values()),
        new SoftReference<>(new Softly()), new WeakReference<>(new Garbage())};
    KEPT.add(all);
    OF_CLASS.get(Base.class);
    OF_THREAD.set(new InThreadLocal());
    URL[] path = {Inhabited.class.getProtectionDomain().getCodeSource().getLocation()};
    KEPT.add(new URLClassLoader(path, null)
                 .loadClass("Inhabited$Plugin")
                 .getConstructor()
                 .newInstance());
    sink = null;
  }

  static void startVirtualThreads() throws Exception {
    try {
      Runnable task = () -> hold(new InVirtualThread());
      for (int i = 0; i < 5; i++)
        KEPT.add(Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task));
      System.out.println("VIRTUAL 5");
    } catch (NoSuchMethodException olderJdk) {
      System.out.println("VIRTUAL 0");
    }
  }

  public static void main(String[] args) throws Exception {
    fill();
    startVirtualThreads();
    Thread holder = new Thread(() -> hold(new InLocal()));
    holder.setDaemon(true);
    holder.start();
    File stop = new File("stop");
    Thread.sleep(100);
    System.out.println("READY");
    while (!stop.exists()) Thread.sleep(10);
  }
}
