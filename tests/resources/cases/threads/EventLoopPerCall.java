// What: Each call makes an event loop group and never shuts it down; its selector stays open too.
// Kind: threads
// Jars: netty-transport netty-buffer netty-common netty-resolver jctools-core
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.util.concurrent.TimeUnit;

public class EventLoopPerCall {
  static void request(int i) throws Exception {
    EventLoopGroup group = new NioEventLoopGroup(1); // @leak
    group.submit(() -> i).get(); // @leak
    if (Traffic.fixed)
      group.shutdownGracefully(0, 1, TimeUnit.SECONDS);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 25, EventLoopPerCall::request);
  }
}
