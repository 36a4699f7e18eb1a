import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Locks that some path leaves held. */
public class LockPairs {
  static final class BadAccount {
    private final Lock lock = new ReentrantLock();
    private long balance;

    boolean withdraw(long amount) {
      lock.lock(); // static: unreleased-lock
      if (balance < amount)
        return false;
      balance -= amount;
      lock.unlock();
      return true;
    }
  }

  static final class OkAccount {
    private final Lock lock = new ReentrantLock();
    private long balance;

    boolean withdraw(long amount) {
      lock.lock();
      if (balance < amount) {
        lock.unlock();
        return false;
      }
      balance -= amount;
      lock.unlock();
      return true;
    }
  }

  static void badAppend(Lock lock, Writer journal, String entry) throws IOException {
    lock.lock(); // static: unreleased-lock
    journal.write(entry);
    journal.flush();
    lock.unlock();
  }

  static void okAppend(Lock lock, Writer journal, String entry) throws IOException {
    lock.lock();
    try {
      journal.write(entry);
      journal.flush();
    } finally {
      lock.unlock();
    }
  }

  static final class BadGate {
    private final ReentrantLock lock = new ReentrantLock();
    private boolean closed;

    private void checkOpen() {
      if (closed)
        throw new IllegalStateException("closed");
    }

    void passLast(Runnable visitor) {
      lock.lock(); // static: unreleased-lock
      checkOpen();
      try {
        visitor.run();
        closed = true;
      } finally {
        lock.unlock();
      }
    }
  }

  static final class OkGate {
    private final ReentrantLock lock = new ReentrantLock();
    private boolean closed;

    private void checkOpen() {
      if (closed)
        throw new IllegalStateException("closed");
    }

    void passLast(Runnable visitor) {
      final ReentrantLock held = lock;
      held.lock();
      try {
        checkOpen();
        visitor.run();
        closed = true;
      } finally {
        lock.unlock();
      }
    }
  }

  static boolean badSwallowed(Lock lock, Callable<?> step) {
    try {
      lock.lock(); // static: unreleased-lock
      step.call();
      lock.unlock();
      return true;
    } catch (Exception e) {
      return false;
    }
  }

  static boolean okSwallowed(Lock lock, Callable<?> step) {
    try {
      lock.lock();
      step.call();
      return true;
    } catch (Exception e) {
      return false;
    } finally {
      lock.unlock();
    }
  }

  static String badTimedTry(Lock lock, Queue<String> jobs) throws InterruptedException {
    if (lock.tryLock(1, TimeUnit.SECONDS)) { // static: unreleased-lock
      if (jobs.isEmpty())
        return null;
      try {
        return jobs.poll();
      } finally {
        lock.unlock();
      }
    }
    return null;
  }

  static String okTimedTry(Lock lock, Queue<String> jobs) throws InterruptedException {
    boolean locked = false;
    try {
      locked = lock.tryLock(1, TimeUnit.SECONDS);
      return locked ? jobs.poll() : null;
    } finally {
      if (locked)
        lock.unlock();
    }
  }

  static boolean badBothOrNeither(Lock from, Lock to, Runnable transfer) {
    if (!from.tryLock()) // static: unreleased-lock
      return false;
    if (!to.tryLock())
      return false;
    try {
      transfer.run();
      return true;
    } finally {
      to.unlock();
      from.unlock();
    }
  }

  static void okBothOrNeither(Lock from, Lock to, Runnable transfer) {
    while (true) {
      if (from.tryLock()) {
        try {
          if (to.tryLock()) {
            try {
              transfer.run();
              return;
            } finally {
              to.unlock();
            }
          }
        } finally {
          from.unlock();
        }
      }
      Thread.onSpinWait();
    }
  }

  static final class BadSettings {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private String theme = "";

    void setTheme(String name) {
      lock.writeLock().lock(); // static: unreleased-lock
      try {
        theme = name;
      } finally {
        lock.readLock().unlock();
      }
    }
  }

  static final class OkSettings {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private String theme = "";

    void setTheme(String name) {
      lock.writeLock().lock();
      try {
        theme = name;
      } finally {
        lock.writeLock().unlock();
      }
    }
  }

  static final class BadLazyValue {
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    private String value;

    String get(Callable<String> load) throws Exception {
      lock.readLock().lock(); // static: unreleased-lock
      if (value != null)
        return value;
      lock.readLock().unlock();
      lock.writeLock().lock();
      try {
        if (value == null)
          value = load.call();
        return value;
      } finally {
        lock.writeLock().unlock();
      }
    }
  }

  // Downgrades, as the documentation of ReentrantReadWriteLock shows.
  static final class OkLazyValue {
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    private String value;

    String get(Callable<String> load) throws Exception {
      lock.readLock().lock();
      if (value == null) {
        lock.readLock().unlock();
        lock.writeLock().lock();
        try {
          if (value == null)
            value = load.call();
          lock.readLock().lock();
        } finally {
          lock.writeLock().unlock();
        }
      }
      try {
        return value;
      } finally {
        lock.readLock().unlock();
      }
    }
  }

  static void badByFlag(Lock lock, boolean shared, boolean dirty, Runnable flush) {
    if (shared)
      lock.lock(); // missed: unreleased-lock
    try {
      if (dirty)
        flush.run();
    } finally {
      if (shared && dirty)
        lock.unlock();
    }
  }

  static void okByFlag(Lock lock, boolean shared, boolean dirty, Runnable flush) {
    if (shared)
      lock.lock();
    try {
      if (dirty)
        flush.run();
    } finally {
      if (shared)
        lock.unlock();
    }
  }

  static long badSkippedInLoop(Lock lock, int[] amounts) {
    long total = 0;
    for (int amount : amounts) {
      lock.lock(); // static: unreleased-lock
      if (amount < 0)
        continue;
      total += amount;
      lock.unlock();
    }
    return total;
  }

  static long okSkippedInLoop(Lock lock, int[] amounts) {
    long total = 0;
    for (int amount : amounts) {
      lock.lock();
      try {
        if (amount < 0)
          continue;
        total += amount;
      } finally {
        lock.unlock();
      }
    }
    return total;
  }

  static final class BadLatch {
    private final Lock lock = new ReentrantLock();
    private final Condition opened = lock.newCondition();
    private boolean open;

    void await() throws InterruptedException {
      lock.lockInterruptibly(); // static: unreleased-lock
      while (!open) opened.await();
      lock.unlock();
    }
  }

  static final class OkLatch {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition opened = lock.newCondition();
    private boolean open;

    void await() throws InterruptedException {
      try {
        lock.lockInterruptibly();
        while (!open) opened.await();
      } finally {
        if (lock.isHeldByCurrentThread())
          lock.unlock();
      }
    }
  }

  static final class BadCounter {
    private final Lock lock = new ReentrantLock();
    private int count;

    int increment() {
      lock.lock(); // static: unreleased-lock
      return ++count;
    }
  }

  // The lock is held from begin() to commit() on purpose.
  static final class OkCounter {
    private final Lock lock = new ReentrantLock();
    private int count;
    private int pending;

    void begin() {
      lock.lock();
      pending = count;
    }

    void increment() {
      pending++;
    }

    void commit() {
      count = pending;
      lock.unlock();
    }
  }

  static void badReleasedElsewhere(Lock lock, Writer out, String text) throws IOException {
    lock.lock(); // static: unreleased-lock
    out.write(text);
    flushAndUnlock(lock, out);
  }

  static void okReleasedElsewhere(Lock lock, Writer out) throws IOException {
    lock.lock();
    flushAndUnlock(lock, out);
  }

  private static void flushAndUnlock(Lock lock, Writer out) throws IOException {
    try {
      out.flush();
    } finally {
      lock.unlock();
    }
  }

  interface Held extends AutoCloseable {
    @Override void close();
  }

  static Held badScoped(Lock lock, Reader header) throws IOException {
    lock.lock(); // static: unreleased-lock
    if (header.read() < 0)
      throw new EOFException();
    return lock::unlock;
  }

  static Held okScoped(Lock lock, Reader header) throws IOException {
    if (header.read() < 0)
      throw new EOFException();
    lock.lock();
    return lock::unlock;
  }
}
