package bench;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/**
 * Netty's HTTP clients post to its echo server over loopback, on new connections in each round.
 * All settings are the defaults, so the buffers are pooled and direct.
 */
final class Serving implements Workloads.Round {
  private static final int CONNECTIONS = 16;
  private static final byte[] BODY = new byte[4096];

  // Daemons, so that the JVM ends with the last round.
  private final EventLoopGroup loops =
      new NioEventLoopGroup(0, new DefaultThreadFactory("loop", true));
  private final SocketAddress server;
  private final int requests;

  Serving(int requests) throws InterruptedException {
    this.requests = requests;
    new Random(0).nextBytes(BODY);
    ServerBootstrap bootstrap =
        new ServerBootstrap().group(loops).channel(NioServerSocketChannel.class);
    bootstrap.childHandler(pipeline(HttpServerCodec::new, Echo::new));
    server = bootstrap.bind(InetAddress.getLoopbackAddress(), 0).sync().channel().localAddress();
  }

  private static ChannelHandler pipeline(
      Supplier<ChannelHandler> codec, Supplier<ChannelHandler> handler) {
    return new ChannelInitializer<Channel>() {
      @Override
      protected void initChannel(Channel channel) {
        channel.pipeline().addLast(
            codec.get(), new HttpObjectAggregator(BODY.length), handler.get());
      }
    };
  }

  @Override
  public long run() throws InterruptedException, ExecutionException {
    List<Client> clients = new ArrayList<>();
    for (int i = 0; i < CONNECTIONS; i++) {
      Client client = new Client(Math.max(1, requests / CONNECTIONS));
      clients.add(client);
      Bootstrap bootstrap = new Bootstrap().group(loops).channel(NioSocketChannel.class);
      bootstrap.handler(pipeline(HttpClientCodec::new, () -> client)).connect(server).sync();
    }
    long total = 0;
    for (Client client : clients) total += client.done.get();
    return total;
  }

  private static final class Echo extends SimpleChannelInboundHandler<FullHttpRequest> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
      FullHttpResponse response = new DefaultFullHttpResponse(
          HttpVersion.HTTP_1_1, HttpResponseStatus.OK, request.content().retain());
      HttpUtil.setContentLength(response, response.content().readableBytes());
      context.writeAndFlush(response);
    }
  }

  /** Sends each request once it has the answer to the last. */
  private static final class Client extends SimpleChannelInboundHandler<FullHttpResponse> {
    final CompletableFuture<Long> done = new CompletableFuture<>();
    private int left;
    private long checksum;

    Client(int requests) {
      left = requests;
    }

    private void post(ChannelHandlerContext context) {
      int length = 64 << left % 7;
      ByteBuf body = context.alloc().buffer(length).writeBytes(BODY, 0, length);
      FullHttpRequest request =
          new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/echo/" + left, body);
      request.headers().set("Host", "localhost");
      HttpUtil.setContentLength(request, length);
      context.writeAndFlush(request);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
      post(context);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
      ByteBuf body = response.content();
      checksum = checksum * 31 + body.getLong(body.writerIndex() - Long.BYTES);
      if (--left > 0)
        post(context);
      else
        context.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (left == 0)
        done.complete(checksum);
      else
        done.completeExceptionally(new IOException("the connection was closed early"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      done.completeExceptionally(cause);
    }
  }
}
