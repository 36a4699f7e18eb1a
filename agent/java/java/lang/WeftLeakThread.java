package java.lang;

import java.util.concurrent.locks.LockSupport;

/** An injected thread. It is in none of the program's groups, so no program waits for it. */
final class WeftLeakThread extends Thread {
  private volatile boolean released;

  WeftLeakThread() {
    super(rootGroup(), "leaked");
    setDaemon(true);
    setContextClassLoader(null);
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = currentThread().getThreadGroup();
    while (group.getParent() != null) group = group.getParent();
    return group;
  }

  @Override
  public void run() {
    while (!released) {
      LockSupport.park();
      interrupted(); // Or it would never park again.
    }
  }

  void release() {
    released = true;
    LockSupport.unpark(this);
    try {
      join(1000);
    } catch (InterruptedException e) {
      currentThread().interrupt();
    }
  }
}
