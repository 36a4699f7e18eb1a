import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Under specs/channel.toml. */
public class Channels {
  interface Sink<T> {
    void send(T message);
  }

  static class Channel implements Sink<String> {
    private final String prefix;

    Channel(String prefix) {
      this.prefix = prefix;
    }

    boolean connect(String host) {
      return !host.endsWith("down");
    }

    @Override
    public void send(String message) {}

    void reset() {}

    void close() {}
  }

  static class Secure extends Channel {
    Secure() {
      super("s");
    }

    @Override
    public void send(String message) {
      super.send(message);
    }
  }

  public static void proper() {
    Channel channel = new Channel("db");
    if (channel.connect("db1"))
      channel.send("a");
    channel.close();
  }

  public static void refused() {
    Channel channel = new Channel("db");
    channel.connect("db-down");
    channel.send("a"); // both: channel
  }

  public static void privateField() {
    Channel channel = new Channel("db");
    channel.connect("web"); // both: channel
    channel.close();
  }

  public static void dropped() {
    new Channel("db").connect("db1"); // both: channel
  }

  public static void onceDespiteSuper() {
    new Secure().send("a"); // both: channel
  }

  public static void onceDespiteBridge() {
    Sink<String> sink = new Secure();
    sink.send("a"); // both: channel
  }

  public static void reference() {
    Consumer<String> send = new Channel("db")::send; // both: channel
    send.accept("a");
  }

  public static void lambda() {
    Channel channel = new Channel("db");
    Runnable open = () -> channel.connect("db1");
    Runnable use = () -> channel.send("a");
    open.run();
    use.run();
    channel.close();
  }

  public static void forbidden() {
    new Channel("db").reset(); // both: channel
  }

  static class Client {
    Channel channel = new Channel("db");

    void start() {
      channel.connect("db1");
    }

    void stop() {
      channel.close();
    }

    void greet() {
      channel.send("hello");
    }

    void part() {
      channel.send("bye"); // both: channel
    }
  }

  public static void acrossFields() {
    Client client = new Client();
    client.start();
    client.greet();
    client.stop();
    client.part();
  }

  public static void threads() throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      threads.add(new Thread(() -> {
        for (int round = 0; round < 20_000; round++) proper();
      }));
    }
    for (Thread thread : threads) thread.start();
    for (Thread thread : threads) thread.join();
  }

  public static void notKeptAlive() {
    WeakReference<Channel> reference = new WeakReference<>(new Channel("db"));
    Channel used = new Channel("db");
    String host = new String("db1");
    used.connect(host);
    used.close();
    WeakReference<Channel> receiver = new WeakReference<>(used);
    WeakReference<String> argument = new WeakReference<>(host);
    used = null;
    host = null;
    System.gc();
    if (reference.get() != null || receiver.get() != null || argument.get() != null)
      throw new AssertionError();
  }
}
