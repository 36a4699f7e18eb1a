package weft.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A parameter of an {@link Ensures} predicate that takes what the call returned. */
@Target(ElementType.PARAMETER)
public @interface Result {}
