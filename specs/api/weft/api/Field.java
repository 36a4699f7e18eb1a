package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A predicate's parameter that takes a field of the call's receiver, private or not. */
@Target(ElementType.PARAMETER)
public @interface Field {
  /** The field's name. */
  String value();
}
