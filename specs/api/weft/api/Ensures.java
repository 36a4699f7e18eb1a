package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Like {@link Requires}, but after the call has returned, and so it may take the {@link Result}.
 */
@Target(ElementType.METHOD)
public @interface Ensures {
  /** The calls. By default, the method with this one's name and plain parameters. */
  String[] value() default {};

  /** What is wrong if it is false. */
  String message() default "";
}
