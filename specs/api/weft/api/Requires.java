package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * A static boolean method that must be true before a call. Its parameters without an annotation
 * take the call's arguments, in order.
 */
@Target(ElementType.METHOD)
public @interface Requires {
  /** The calls. By default, the method with this one's name and plain parameters. */
  String[] value() default {};

  /** What is wrong if it is false. */
  String message() default "";
}
