package java.lang;

/** The JDK's last shutdown hook: it runs after the program's own, while collectors still work. */
final class WeftExit implements Runnable { @Override public native void run(); }
