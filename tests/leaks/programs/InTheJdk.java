import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/** Leaks in which the JDK does the holding, marked as in {@link InCollections}. */
final class InTheJdk {
  static final ThreadLocal<List<Object>> TRACE = ThreadLocal.withInitial(ArrayList::new);
  static final List<Object> DRIVERS = new ArrayList<>();
  static final PropertyChangeSupport MODEL = new PropertyChangeSupport("model");
  static final ScheduledThreadPoolExecutor TIMEOUTS = new ScheduledThreadPoolExecutor(1);
  static ObjectOutputStream connection;

  /** Each redeploy loads this class anew. */
  public static final class Driver { static final byte[] TABLES = new byte[20_000]; }

  static final class Reminder extends TimerTask {
    @Override
    public void run() {}
  }

  private InTheJdk() {}

  static IntConsumer deleteOnExit() {
    return request -> {
      // leak: deleteOnExit java.io.DeleteOnExitHook.files
      File file = new File("upload-" + request + ".tmp");
      if (Scenario.leaky)
        file.deleteOnExit();
    };
  }

  static IntConsumer objectStreamWithoutReset() throws IOException {
    connection = new ObjectOutputStream(new OutputStream() {
      @Override
      public void write(int ignored) {}
    });
    return request -> {
      try {
        // leak: objectStreamWithoutReset InTheJdk.connection
        connection.writeObject(new int[] {request});
        if (!Scenario.leaky)
          connection.reset();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  static IntConsumer threadLocalsInAPool() {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    Runnable task = () -> {
      TRACE.get().add(new byte[100]); // leak: threadLocalsInAPool java.lang.Thread.threadLocals
      if (!Scenario.leaky)
        TRACE.remove();
    };
    return request -> CompletableFuture.runAsync(task, pool).join();
  }

  static IntConsumer loadersAfterRedeploy() {
    URL[] application = {InTheJdk.class.getProtectionDomain().getCodeSource().getLocation()};
    return request -> {
      if (request % 40 != 0)
        return;
      // leak: loadersAfterRedeploy InTheJdk.DRIVERS
      try (URLClassLoader loader = new URLClassLoader(application, null)) {
        Class<?> type = loader.loadClass("InTheJdk$Driver");
        Object driver = type.getConstructor().newInstance();
        if (!Scenario.leaky)
          DRIVERS.clear();
        DRIVERS.add(driver);
      } catch (IOException | ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  static IntConsumer cancelledTimerTasks() {
    Timer timer = new Timer();
    timer.schedule(new Reminder(), TimeUnit.MINUTES.toMillis(30));
    return request -> {
      Reminder reminder = new Reminder(); // leak: cancelledTimerTasks java.util.TimerThread.queue
      timer.schedule(reminder, TimeUnit.HOURS.toMillis(1));
      reminder.cancel();
      if (!Scenario.leaky)
        timer.purge();
    };
  }

  static IntConsumer cancelledTimeouts() {
    TIMEOUTS.setRemoveOnCancelPolicy(!Scenario.leaky);
    Runnable expire = () -> {};
    TIMEOUTS.schedule(expire, 30, TimeUnit.MINUTES);
    // leak: cancelledTimeouts InTheJdk.TIMEOUTS
    return request -> TIMEOUTS.schedule(expire, 1, TimeUnit.HOURS).cancel(false);
  }

  static IntConsumer systemProperties() {
    return request -> {
      String name = "job." + request; // leak: systemProperties java.lang.System.props
      System.setProperty(name, "running");
      if (!Scenario.leaky)
        System.clearProperty(name);
    };
  }

  static IntConsumer propertyListeners() {
    return request -> {
      if (request % 10 != 0)
        return;
      // leak: propertyListeners InTheJdk.MODEL
      PropertyChangeListener listener = event -> Scenario.garbage = request;
      MODEL.addPropertyChangeListener(listener);
      if (!Scenario.leaky)
        MODEL.removePropertyChangeListener(listener);
    };
  }
}
