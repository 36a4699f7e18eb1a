// What: Pooled buffers of mixed sizes are in flight for a second, then released on another thread.
// Kind: healthy
// Jars: netty-buffer netty-common jctools-core
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

public class NettyInFlight {
  static final ScheduledExecutorService network = Executors.newSingleThreadScheduledExecutor();

  static void request(int i) {
    ByteBuf frame = PooledByteBufAllocator.DEFAULT.directBuffer(512 << (i % 8)).writeInt(i);
    network.schedule(() -> frame.release(), 500 + i % 1000, TimeUnit.MILLISECONDS);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 3000, NettyInFlight::request);
  }
}
