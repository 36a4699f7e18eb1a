package java.lang;

/** Lets each copy of weft-api.jar find the one agent that a JVM has. */
public final class WeftApi {
  private WeftApi() {}

  /** Binds the native methods of {@code weft.api.Engine}. */
  public static native void bind(Class<?> engine);
}
