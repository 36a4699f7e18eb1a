package stub;

/**
 * Before JDK 19, stands in for the class whose subclasses may read private fields, and from then on
 * for {@code Object}. A thread's {@code getId} may be the program's own, and the JIT moves no code
 * past a field that {@code Unsafe} reads.
 */
public abstract class Privileged {}
