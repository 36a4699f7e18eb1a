package stub;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT inlines the method whatever its budget. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ForceInline {}
