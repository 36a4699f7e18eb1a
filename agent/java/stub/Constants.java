package stub;

/** Stands in for {@code MethodHandleImpl}, which is not public. */
public abstract class Constants {
  public static native boolean isCompileConstant(Object value);
}
