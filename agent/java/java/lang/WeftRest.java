package java.lang;

import stub.ForceInline;

/**
 * Marks compiled code whose cells may change, for agent/tracking/resting_rows.h. To retransform
 * this class has that code compiled again. Retransforming the program's own class would leave a
 * running loop in the interpreter for good.
 */
final class WeftRest {
  private WeftRest() {}

  @ForceInline
  static void mark() {}
}
