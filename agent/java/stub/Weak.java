package stub;

import java.lang.ref.WeakReference;

/** Stands in for {@code WeakReference}, whose method is new in JDK 16. */
public abstract class Weak extends WeakReference<Object> {
  protected Weak(Object referent) {
    super(referent);
  }

  public final native boolean refersTo(Object object);
}
