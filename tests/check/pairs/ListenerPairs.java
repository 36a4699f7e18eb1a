import java.beans.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;
import java.util.logging.*;
import java.util.prefs.*;

/** Objects that stay registered, and so reachable, after they are closed. */
public class ListenerPairs {
  // The cases share this source of events on purpose.
  static final class Bus {
    static final Bus GLOBAL = new Bus();
    private final List<Consumer<String>> subscribers = new CopyOnWriteArrayList<>();

    void subscribe(Consumer<String> subscriber) {
      subscribers.add(subscriber);
    }

    void unsubscribe(Consumer<String> subscriber) {
      subscribers.remove(subscriber);
    }

    void publish(String event) {
      for (Consumer<String> subscriber : subscribers) subscriber.accept(event);
    }
  }

  static final class BadView implements PropertyChangeListener, AutoCloseable {
    private Object shown;

    BadView(PropertyChangeSupport model) {
      model.addPropertyChangeListener(this); // static: listener
    }

    @Override
    public void propertyChange(PropertyChangeEvent event) {
      shown = event.getNewValue();
    }

    @Override
    public void close() {
      shown = null;
    }
  }

  static final class OkView implements PropertyChangeListener, AutoCloseable {
    private final PropertyChangeSupport model;
    private Object shown;

    OkView(PropertyChangeSupport model) {
      this.model = model;
      model.addPropertyChangeListener(this);
    }

    @Override
    public void propertyChange(PropertyChangeEvent event) {
      shown = event.getNewValue();
    }

    @Override
    public void close() {
      model.removePropertyChangeListener(this);
      shown = null;
    }
  }

  static final class BadTicker implements AutoCloseable {
    private String latest;

    void start() {
      Bus.GLOBAL.subscribe(event -> latest = event); // static: listener
    }

    @Override
    public void close() {
      latest = null;
    }
  }

  static final class OkTicker implements AutoCloseable {
    private String latest;
    private final Consumer<String> subscriber = event -> latest = event;

    void start() {
      Bus.GLOBAL.subscribe(subscriber);
    }

    private void stop() {
      Bus.GLOBAL.unsubscribe(subscriber);
    }

    @Override
    public void close() {
      stop();
      latest = null;
    }
  }

  // Each evaluation of a method reference makes another object.
  static final class BadMethodReference implements AutoCloseable {
    private final Bus bus;
    private int received;

    BadMethodReference(Bus bus) {
      this.bus = bus;
      bus.subscribe(this::receive); // static: listener
    }

    private void receive(String event) {
      received++;
    }

    @Override
    public void close() {
      bus.unsubscribe(this::receive);
    }
  }

  static final class OkMethodReference implements AutoCloseable {
    private final Runnable cancel;
    private int received;

    OkMethodReference(Bus bus) {
      Consumer<String> subscriber = this::receive;
      bus.subscribe(subscriber);
      cancel = () -> bus.unsubscribe(subscriber);
    }

    private void receive(String event) {
      received++;
    }

    @Override
    public void close() {
      cancel.run();
    }
  }

  static final class BadEditor implements AutoCloseable {
    private final Bus bus;
    private final Preferences settings;
    private String status;
    private final Consumer<String> onEvent = event -> status = event;
    private final PreferenceChangeListener onSetting = event -> status = event.getKey();

    BadEditor(Bus bus, Preferences settings) {
      this.bus = bus;
      this.settings = settings;
      bus.subscribe(onEvent);
      settings.addPreferenceChangeListener(onSetting); // static: listener
    }

    @Override
    public void close() {
      bus.unsubscribe(onEvent);
    }
  }

  static final class OkEditor implements AutoCloseable {
    private final Bus bus;
    private final Preferences settings;
    private String status;
    private final Consumer<String> onEvent = event -> status = event;
    private final PreferenceChangeListener onSetting = event -> status = event.getKey();

    OkEditor(Bus bus, Preferences settings) {
      this.bus = bus;
      this.settings = settings;
      bus.subscribe(onEvent);
      settings.addPreferenceChangeListener(onSetting);
    }

    @Override
    public void close() {
      bus.unsubscribe(onEvent);
      settings.removePreferenceChangeListener(onSetting);
    }
  }

  static final class BadForm implements AutoCloseable {
    private boolean dirty;

    BadForm(PropertyChangeSupport document) {
      PropertyChangeListener tracker = new PropertyChangeListener() {
        @Override
        public void propertyChange(PropertyChangeEvent event) {
          dirty = true;
        }
      };
      document.addPropertyChangeListener("title", tracker); // static: listener
    }

    @Override
    public void close() {
      dirty = false;
    }
  }

  // It listens to a part of itself, which dies with it.
  static final class OkForm implements AutoCloseable {
    private final PropertyChangeSupport fields = new PropertyChangeSupport(this);
    private boolean dirty;

    OkForm() {
      fields.addPropertyChangeListener("title", event -> dirty = true);
    }

    @Override
    public void close() {
      dirty = false;
    }
  }

  static final class BadWindow implements AutoCloseable {
    private static final Set<BadWindow> OPEN = ConcurrentHashMap.newKeySet();
    private boolean visible = true;

    BadWindow() {
      OPEN.add(this); // static: listener
    }

    static void hideAll() {
      for (BadWindow window : OPEN) window.visible = false;
    }

    @Override
    public void close() {
      visible = false;
    }
  }

  static final class OkWindow implements AutoCloseable {
    private static final Set<OkWindow> OPEN = Collections.newSetFromMap(new WeakHashMap<>());
    private boolean visible = true;

    OkWindow() {
      OPEN.add(this);
    }

    static void hideAll() {
      for (OkWindow window : OPEN) window.visible = false;
    }

    @Override
    public void close() {
      visible = false;
    }
  }

  static final class BadLogCapture extends Handler implements AutoCloseable {
    private volatile LogRecord last;

    void install() {
      Logger.getGlobal().addHandler(this); // static: listener
    }

    @Override
    public void publish(LogRecord entry) {
      last = entry;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
      last = null;
    }
  }

  static final class OkLogCapture extends Handler implements AutoCloseable {
    private volatile LogRecord last;

    void install() {
      Logger.getGlobal().addHandler(this);
    }

    @Override
    public void publish(LogRecord entry) {
      last = entry;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
      Logger.getGlobal().removeHandler(this);
      last = null;
    }
  }

  static final class BadWorkspace implements AutoCloseable {
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();

    BadWorkspace() {
      Runtime.getRuntime().addShutdownHook(new Thread(this::close)); // static: listener
    }

    @Override
    public void close() {
      files.clear();
    }
  }

  static final class OkWorkspace implements AutoCloseable {
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final Thread hook = new Thread(this::close);

    OkWorkspace() {
      Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
      files.clear();
      if (Thread.currentThread() != hook)
        Runtime.getRuntime().removeShutdownHook(hook);
    }
  }

  // Once closed it ignores events, but the bus still holds it.
  static final class BadFeed implements Consumer<String>, AutoCloseable {
    private final Bus bus;
    private volatile boolean closed;

    BadFeed(Bus bus) {
      this.bus = bus;
    }

    void open() {
      bus.subscribe(this); // static: listener
    }

    @Override
    public void accept(String event) {
      if (!closed)
        System.out.println(event);
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  static final class OkFeed implements Consumer<String>, AutoCloseable {
    private Bus bus;

    void open(Bus source) {
      close();
      bus = source;
      source.subscribe(this);
    }

    @Override
    public void accept(String event) {
      System.out.println(event);
    }

    @Override
    public void close() {
      if (bus != null) {
        bus.unsubscribe(this);
        bus = null;
      }
    }
  }
}
