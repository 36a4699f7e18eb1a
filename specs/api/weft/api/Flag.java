package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A predicate's parameter that takes one of {@link Spec#flags}. */
@Target(ElementType.PARAMETER)
public @interface Flag {
  /** The flag's name. */
  String value();
}
