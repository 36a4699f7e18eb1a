package java.lang;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import stub.DontInline;
import stub.ForceInline;
import stub.Unsafe;

/** Reads a field for a guard, whatever its access. A field that is missing is unknown. */
final class WeftFields {
  // A field's place is its offset, then a byte: its descriptor's first letter, or STATIC.
  private static final int OFFSET_SHIFT = 8;
  private static final int STATIC = 1;
  private static final long MISSING = -1;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private WeftFields() {}

  @ForceInline
  static int truth(Object owner, int question) {
    long place = placeIn(owner, question);
    if ((byte) place == 'Z')
      return WeftValues.truth(UNSAFE.getBoolean(owner, place >> OFFSET_SHIFT));
    return place == MISSING ? WeftValues.MAYBE : WeftValues.toTruth(boxed(owner, place, question));
  }

  @ForceInline
  static double number(Object owner, int question) {
    long place = placeIn(owner, question);
    if ((byte) place == 'I')
      return UNSAFE.getInt(owner, place >> OFFSET_SHIFT);
    if ((byte) place == 'J')
      return UNSAFE.getLong(owner, place >> OFFSET_SHIFT);
    return place == MISSING ? Double.NaN : WeftValues.toNumber(boxed(owner, place, question));
  }

  @ForceInline
  static Object object(Object owner, int question) {
    long place = placeIn(owner, question);
    if ((byte) place == 'L')
      return UNSAFE.getReference(owner, place >> OFFSET_SHIFT);
    return place == MISSING ? WeftValues.UNKNOWN : boxed(owner, place, question);
  }

  @ForceInline
  private static long placeIn(Object owner, int question) {
    return owner == null ? MISSING : WeftAnswers.to(question, owner.getClass());
  }

  static long locate(int question, Class<?> type) {
    Field field = find(question, type);
    if (field == null)
      return MISSING;
    if (Modifier.isStatic(field.getModifiers()))
      return STATIC;
    return UNSAFE.objectFieldOffset(field) << OFFSET_SHIFT | letterOf(field.getType());
  }

  private static char letterOf(Class<?> type) {
    if (!type.isPrimitive())
      return 'L';
    if (type == long.class)
      return 'J';
    return type == boolean.class ? 'Z' : Character.toUpperCase(type.getName().charAt(0));
  }

  @DontInline
  private static Object boxed(Object owner, long place, int question) {
    if (place != STATIC)
      return read(owner, place >> OFFSET_SHIFT, (byte) place);
    Field field = find(question, owner.getClass());
    if (field == null)
      return WeftValues.UNKNOWN;
    return read(
        UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field), letterOf(field.getType()));
  }

  private static Object read(Object base, long offset, int letter) {
    switch (letter) {
      case 'Z':
        return UNSAFE.getBoolean(base, offset);
      case 'B':
        return UNSAFE.getByte(base, offset);
      case 'C':
        return UNSAFE.getChar(base, offset);
      case 'S':
        return UNSAFE.getShort(base, offset);
      case 'I':
        return UNSAFE.getInt(base, offset);
      case 'J':
        return UNSAFE.getLong(base, offset);
      case 'F':
        return UNSAFE.getFloat(base, offset);
      case 'D':
        return UNSAFE.getDouble(base, offset);
      default:
        return UNSAFE.getReference(base, offset);
    }
  }

  private static native Field find(int question, Class<?> type);
}
