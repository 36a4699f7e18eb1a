package stub;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Once the field, or an element of it, is not zero or null, the JIT takes it for a constant. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Stable {}
