package stub;

/** Stands in for {@code Thread}, whose method is not public and is new in JDK 19. */
public abstract class Carrier {
  public static native Thread currentCarrierThread();
}
