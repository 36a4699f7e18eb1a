package weft.api;

import java.lang.ref.WeakReference;
import java.util.Objects;

/**
 * Assertions on memory, for any test framework. Each throws an {@link AssertionError} if it does
 * not hold, and also if it could not be checked. They need no agent and no option of the JVM's.
 */
public final class Memory {
  private Memory() {}

  /**
   * Repeats the scenario, and fails if a structure or a resource keeps growing with it. One object
   * for each run is enough. Lazy initialisation passes, and so does a cache of up to 1,024 entries,
   * or one whose bound is in the code.
   *
   * @param scenario runs on this thread, a few dozen times if nothing grows and otherwise thousands
   */
  public static void assertNoLeak(Runnable scenario) {
    assertNoLeak(scenario, new String[0]);
  }

  /**
   * The same, but lets some holders grow.
   *
   * @param accepted holders and lines as a failure names them, or globs on those: {@code
   *     "com.acme.Audit.*"}
   */
  public static void assertNoLeak(Runnable scenario, String... accepted) {
    Objects.requireNonNull(scenario, "scenario");
    Objects.requireNonNull(accepted, "accepted");
    Engine.connect();
    String failure = Engine.findLeaks(scenario, accepted);
    // This keeps the scenario in a local variable, where a path can start.
    Objects.requireNonNull(scenario);
    Engine.failIf(failure);
  }

  /**
   * Collects garbage, and fails with the path to the object if that is still kept. A soft reference
   * does not count as keeping it.
   */
  public static void assertCollected(WeakReference<?> reference) {
    Objects.requireNonNull(reference, "reference");
    Engine.connect();
    Engine.failIf(Engine.findHolder(reference));
  }

  /**
   * Fails with the lines that allocated if the action allocates more than so many bytes on this
   * thread.
   *
   * @param action runs again if it is over the limit, since a first run also loads classes; and if
   *     it is still over, a third time to find the lines
   */
  public static void assertAllocatesAtMost(long bytes, Runnable action) {
    Objects.requireNonNull(action, "action");
    if (bytes < 0)
      throw new IllegalArgumentException("a limit of " + bytes + " bytes");
    Engine.connect();
    AllocationMeter meter;
    try {
      meter = new AllocationMeter();
    } catch (LinkageError | ClassCastException | UnsupportedOperationException e) {
      throw Engine.cannotCheck("counting allocation takes the JDK's module jdk.management", e);
    }
    if (meter.measure(action) <= bytes)
      return;
    long allocated = meter.measure(action);
    if (allocated > bytes)
      Engine.failIf(Engine.explainAllocation(action, allocated, bytes));
  }
}
