package stub;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT keeps the method out of its callers. */
@Retention(RetentionPolicy.RUNTIME)
public @interface DontInline {}
