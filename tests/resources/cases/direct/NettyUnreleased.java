// What: An error path drops a pooled buffer without releasing it.
// Kind: direct
// Jars: netty-buffer netty-common jctools-core
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;

public class NettyUnreleased {
  static void request(int i) {
    ByteBuf frame = PooledByteBufAllocator.DEFAULT.directBuffer(64 * 1024); // @leak
    frame.writeInt(i);
    if (i % 10 == 0 && !Traffic.fixed)
      return;
    frame.release();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 2000, NettyUnreleased::request);
  }
}
