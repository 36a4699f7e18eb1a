package java.lang;

import stub.Unsafe;

/**
 * What the methods of {@code [[resource]]} tables call. Most calls end here: they only count down
 * to the next sample, or find that no sample has their key. agent/resources/samples/gate.h has the
 * layout.
 */
public final class WeftResources {
  private static final int FIRST_ENTRY = 8;
  private static final int STRIPES = 256;
  private static final int STRIPE_BYTES = 64;
  private static final long SPACE_STEP = 0xD6E8FEB86659FD93L;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;
  private static final int SLOT_SHIFT = 48;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long RATES = gate();
  private static final long COUNTDOWNS = RATES + 256 * Double.BYTES;
  private static final long FILTER = COUNTDOWNS + STRIPES * STRIPE_BYTES;
  private static final Object NUMBER = new Object();

  private WeftResources() {}

  /** Stands for the object of a handle that is a number. */
  public static Object number() {
    return NUMBER;
  }

  public static long keyOf(Object handle) {
    return System.identityHashCode(handle);
  }

  /** A handle that is acquired again is still only one. */
  public static void acquired(Object handle, long key, long amount, int entry) {
    if (handle == null || amount <= 0)
      return;
    released(handle, key, entry);
    double rate = rateIfDue(amount, entry);
    if (rate > 0)
      sample(handle == NUMBER ? null : handle, key, amount, rate, entry);
  }

  public static void released(Object handle, long key, int entry) {
    long slot = (key + (FIRST_ENTRY + entry) * SPACE_STEP) * SPREAD >>> SLOT_SHIFT;
    if (UNSAFE.getChar(null, FILTER + slot * Character.BYTES) != 0 && handle != null)
      release(handle == NUMBER ? null : handle, key, entry);
  }

  public static void made(Object owner, int entry) {
    if (rateIfDue(1, entry) > 0)
      sampleOwner(owner, entry);
  }

  public static void owned(Object owner, int entry) {
    adopt(owner, entry);
  }

  /** For native code, which cannot read an object that may move. */
  private static long wordAt(Object object, long offset) {
    return UNSAFE.getLong(object, offset);
  }

  private static double rateIfDue(long amount, int entry) {
    double rate = UNSAFE.getDouble(null, RATES + (FIRST_ENTRY + entry) * Double.BYTES);
    long at = COUNTDOWNS + (WeftHooks.carrierId() & (STRIPES - 1)) * STRIPE_BYTES;
    double left = UNSAFE.getDouble(null, at) - amount * rate;
    UNSAFE.putDouble(null, at, left > 0 ? left : draw());
    return left > 0 ? 0 : rate;
  }

  private static native long gate();

  private static native double draw();

  private static native void sample(Object handle, long key, long amount, double rate, int entry);

  private static native void release(Object handle, long key, int entry);

  private static native void sampleOwner(Object owner, int entry);

  private static native void adopt(Object owner, int entry);
}
