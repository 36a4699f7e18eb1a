package stub;

import java.lang.reflect.Field;

/**
 * Stands in, at compile time, for the JDK's own {@code Unsafe}. The agent renames every class of
 * this package when it defines the hooks; see agent/jvm/hook_classes.cc.
 */
public abstract class Unsafe {
  public static native Unsafe getUnsafe();

  public native long objectFieldOffset(Field field);

  public native int arrayIndexScale(Class<?> type);

  public native Object staticFieldBase(Field field);

  public native long staticFieldOffset(Field field);

  public native boolean getBoolean(Object object, long offset);

  public native byte getByte(Object object, long offset);

  public native char getChar(Object object, long offset);

  public native short getShort(Object object, long offset);

  public native int getInt(Object object, long offset);

  public native long getLong(Object object, long offset);

  public native float getFloat(Object object, long offset);

  public native double getDouble(Object object, long offset);

  public native Object getReference(Object object, long offset);

  public native long getLong(long address);

  public native long getAndAddLong(Object object, long offset, long delta);

  public native long getAndSetLong(Object object, long offset, long value);

  public native void putDouble(Object object, long offset, double value);

  public native void putLong(long address, long value);
}
