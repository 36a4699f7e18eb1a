package java.lang;

import java.lang.ref.Reference;
import stub.Unsafe;
import stub.Weak;

/** Ties one rule's state to an object, for as long as that lives. */
final class WeftEntry extends Weak {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  /** Zero where the JDK can tell by itself whether a reference is cleared. */
  private static final long REFERENT = referentOffset();

  final int hash;
  /** Odd if the rule has something to check when the object is dropped. */
  final int rule;

  final WeftState state;
  /** In a list of those whose objects are gone. */
  WeftEntry nextDropped;

  WeftEntry(Object object, int hash, int rule, WeftState state) {
    super(object);
    this.hash = hash;
    this.rule = rule;
    this.state = state;
  }

  /** Unlike {@code get()}, it does not keep the object alive through a concurrent collection. */
  boolean isDropped() {
    if (REFERENT == 0)
      return refersTo(null);
    return UNSAFE.arrayIndexScale(Object[].class) == Integer.BYTES
        ? UNSAFE.getInt(this, REFERENT) == 0
        : UNSAFE.getLong(this, REFERENT) == 0;
  }

  private static long referentOffset() {
    try {
      Reference.class.getMethod("refersTo", Object.class);
      return 0;
    } catch (NoSuchMethodException older) {
      try {
        return UNSAFE.objectFieldOffset(Reference.class.getDeclaredField("referent"));
      } catch (NoSuchFieldException impossible) {
        throw new LinkageError("Reference.referent", impossible);
      }
    }
  }
}
