// What: An early return skips Unsafe.freeMemory.
// Kind: direct
import java.lang.reflect.Field;
import java.lang.reflect.Method;

public class UnsafeUnfreed {
  static Object unsafe;
  static Method allocate, fill, free;

  static void request(int i) throws Exception {
    long row = (Long) allocate.invoke(unsafe, 128 * 1024L); // @leak
    fill.invoke(unsafe, row, 128 * 1024L, (byte) i);
    if (i % 4 == 0 && !Traffic.fixed)
      return;
    free.invoke(unsafe, row);
  }

  public static void main(String[] args) throws Exception {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe = instance.get(null);
    allocate = type.getMethod("allocateMemory", long.class);
    fill = type.getMethod("setMemory", long.class, long.class, byte.class);
    free = type.getMethod("freeMemory", long.class);
    Traffic.run(args, 400, UnsafeUnfreed::request);
  }
}
