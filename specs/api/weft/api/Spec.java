package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Makes a class the rule for another. Its static methods carry {@link Requires}, {@link Ensures}
 * and {@link On}.
 */
@Target(ElementType.TYPE)
public @interface Spec {
  /** The classes or interfaces that it describes, with their subtypes. */
  Class<?>[] value() default {};

  /** More of them, by name, for those that the spec class cannot see. */
  String[] types() default {};

  /** Shown with each violation. By default, the spec class's simple name. */
  String name() default "";

  /** Each object's state with its first values, as in {@code "open = false, uses = 0"}. */
  String flags() default "";

  /** Conditions over flags that must hold when an object is dropped. */
  String[] atEnd() default {};

  /** Why the rule matters, for the report. */
  String reason() default "";

  /** What to do about a violation, for the report. */
  String fix() default "";
}
