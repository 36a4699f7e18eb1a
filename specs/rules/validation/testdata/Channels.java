package acme;

/** Classes for rules to be validated against. */
public class Channels {
  public interface Pingable {
    default void ping() {}
  }

  public static class Limits { private int most; }

  public static class Base implements Pingable {
    private long sent;

    public void close() {}
  }

  public static class Channel extends Base {
    private String prefix;
    private Limits limits;

    public Channel(Limits limits) {}

    public static Channel open() {
      return new Channel(null);
    }

    public void connect(byte[] address, int port) {}

    public boolean connect(String host) {
      return true;
    }
  }

  /** Its superclass is unavailable to the test. */
  public static class Worker extends Thread {
    public void work() {}
  }
}
