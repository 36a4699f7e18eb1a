package stub;

import java.lang.reflect.Field;

/**
 * Stands in, at compile time, for the JDK's own {@code Unsafe}. The agent renames every class of
 * this package when it defines the hooks; see agent/hook_classes.cc.
 */
public abstract class Unsafe {
  public static native Unsafe getUnsafe();

  public native long objectFieldOffset(Field field);

  public native long getLong(Object object, long offset);

  public native long getLong(long address);

  public native void putLong(long address, long value);
}
