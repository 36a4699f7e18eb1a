package java.lang;

import stub.ForceInline;

/**
 * Reads the cells that may change, for agent/probes/resting_rows.h. Code can have one as a
 * constant only by inlining this class, and so is compiled again when this class is retransformed.
 * To retransform the program's own would leave a running loop in the interpreter for good.
 */
final class WeftRest {
  private WeftRest() {}

  @ForceInline
  static int cellOf(int row) {
    return WeftHooks.cellOf(row);
  }
}
