package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** What a call does to flags. The elements are those of a {@code [[guard.on]]} table. */
@Target(ElementType.METHOD)
public @interface On {
  /** The calls. By default, the method with this one's name and plain parameters. */
  String[] value() default {};

  /** Expressions that must hold before the call. Unlike a predicate, weft check can read them. */
  String[] requires() default {};

  /** Flags to set before the call, as in {@code "open = false"}. */
  String before() default "";

  /** An expression that chooses between {@link #then} and {@link #otherwise}. */
  String when() default "";

  /** Flags to set after a normal return. */
  String then() default "";

  /** Flags to set instead, if {@link #when} is false. */
  String otherwise() default "";
}
