// What: A handler retains a message to audit it, and never releases it.
// Kind: direct
// Jars: netty-transport netty-buffer netty-common netty-resolver jctools-core
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;

public class NettyRetained {
  static final class Audit extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
      if (message.getInt(0) % 5 != 0)
        return;
      ByteBuf audited = message.retain(); // @leak
      Traffic.sink = audited.readInt();
      if (Traffic.fixed)
        audited.release();
    }
  }

  static final EmbeddedChannel channel = new EmbeddedChannel(new Audit());

  static void request(int i) {
    ByteBuf message = PooledByteBufAllocator.DEFAULT.directBuffer(64 * 1024); // @leak
    channel.writeInbound(message.writeInt(i));
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 1000, NettyRetained::request);
  }
}
