package java.lang.invoke;

import stub.Constants;
import stub.ForceInline;

/** Lends the hooks an intrinsic that only this package may call. */
public final class WeftJit {
  private WeftJit() {}

  /** True only in optimised code that knows the value. JDK 8 cannot tell, and always says so. */
  @ForceInline
  public static boolean knows(Object value) {
    return Constants.isCompileConstant(value);
  }
}
