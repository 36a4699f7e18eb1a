package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A predicate's parameter that takes the call's receiver. */
@Target(ElementType.PARAMETER)
public @interface This {}
