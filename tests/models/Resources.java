import java.io.*;
import java.net.Socket;
import java.nio.channels.Channel;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.zip.*;

/** Whether samples are open or locked, and how to be rid of them. */
final class Resources {
  /** Null if the object does not show it. */
  static Boolean closed(Object it) throws IOException {
    if (it instanceof Channel)
      return !((Channel) it).isOpen();
    if (it instanceof Socket)
      return ((Socket) it).isClosed();
    if (it instanceof ExecutorService)
      return ((ExecutorService) it).isShutdown();
    if (it instanceof FileOutputStream)
      return !((FileOutputStream) it).getFD().valid();
    if (it instanceof RandomAccessFile)
      return !((RandomAccessFile) it).getFD().valid();
    if (it instanceof BufferedInputStream || it instanceof FileInputStream)
      return fails(((InputStream) it)::available);
    if (it instanceof Reader)
      return fails(((Reader) it)::ready);
    if (it instanceof BufferedWriter)
      return fails(() -> ((Writer) it).append('x'));
    if (it instanceof Deflater || it instanceof Inflater)
      return fails(() -> Heap.get(it, "getAdler"));
    if (it instanceof Timer)
      return fails(() -> Samples.schedule((Timer) it, () -> {}));
    return null;
  }

  static int holds(Object it) throws Exception {
    return it instanceof Lock ? (Integer) Heap.get(it, "getHoldCount") : 0;
  }

  static void dispose(Object it) {
    if (it instanceof Timer)
      ((Timer) it).cancel();
    if (it instanceof ThreadLocal)
      ((ThreadLocal<?>) it).remove();
    if (it instanceof Thread)
      Runtime.getRuntime().removeShutdownHook((Thread) it);
    if (it instanceof ExecutorService)
      ((ExecutorService) it).shutdownNow();
    else if (it instanceof AutoCloseable)
      fails(() -> AutoCloseable.class.getMethod("close").invoke(it));
  }

  static boolean fails(Callable<?> action) {
    try {
      action.call();
      return false;
    } catch (Exception e) {
      return true;
    }
  }
}
