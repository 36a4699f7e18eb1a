package stub;

/** Stands in for {@code VirtualThread}, and before JDK 19 for a class that no thread is of. */
public abstract class Virtual extends Thread {}
