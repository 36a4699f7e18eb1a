package stub;

/** Stands in for {@code Thread}. Its last two methods are new in JDK 19. */
public abstract class Carrier {
  public long tid;

  public static native Carrier currentThread();

  public static native Carrier currentCarrierThread();

  public final native long threadId();
}
