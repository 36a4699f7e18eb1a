// What: A rare reply is never released, beside a line that releases fifty times as many buffers.
// Kind: direct
// Jars: netty-buffer netty-common jctools-core
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Queue;

public class NettyBesideBusy {
  static final Queue<ByteBuf> inFlight = new ArrayDeque<>();

  static void forward(int i) {
    inFlight.add(PooledByteBufAllocator.DEFAULT.directBuffer(32 * 1024).writeInt(i));
    if (inFlight.size() > 200)
      inFlight.remove().release();
  }

  static void reject(int i) {
    ByteBuf reply = PooledByteBufAllocator.DEFAULT.directBuffer(32 * 1024); // @leak
    reply.writeInt(-i);
    if (Traffic.fixed)
      reply.release();
  }

  static void request(int i) {
    forward(i);
    if (i % 50 == 0)
      reject(i);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 10000, NettyBesideBusy::request);
  }
}
