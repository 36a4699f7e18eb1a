import io.netty.buffer.*;
import io.netty.channel.*;
import io.netty.util.ReferenceCountUtil;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Netty buffers that are neither released nor passed on. */
public class BufferPairs {
  static byte[] badEncode(long id) {
    ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer(8); // static: unreleased-buffer
    buffer.writeLong(id);
    return ByteBufUtil.getBytes(buffer);
  }

  static byte[] okEncode(long id) {
    ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer(8);
    try {
      buffer.writeLong(id);
      return ByteBufUtil.getBytes(buffer);
    } finally {
      buffer.release();
    }
  }

  static void badSendIfWritable(Channel channel, byte[] payload) {
    ByteBuf frame = channel.alloc().buffer(); // static: unreleased-buffer
    frame.writeInt(payload.length).writeBytes(payload);
    if (channel.isWritable())
      channel.writeAndFlush(frame);
  }

  static void okSendIfWritable(Channel channel, byte[] payload) {
    ByteBuf frame = channel.alloc().buffer();
    frame.writeInt(payload.length).writeBytes(payload);
    if (channel.isWritable())
      channel.writeAndFlush(frame);
    else
      ReferenceCountUtil.release(frame);
  }

  static String badReadName(ByteBuf in) {
    ByteBuf name = in.readBytes(in.readUnsignedByte()); // static: unreleased-buffer
    return name.toString(StandardCharsets.UTF_8);
  }

  static String okReadName(ByteBuf in) {
    ByteBuf name = in.readSlice(in.readUnsignedByte());
    return name.toString(StandardCharsets.UTF_8);
  }

  static void badDecode(ByteBuf in, List<Object> out) {
    ByteBuf frame = in.readRetainedSlice(in.readInt()); // static: unreleased-buffer
    if (frame.getByte(0) == 0)
      return;
    out.add(frame);
  }

  static void okDecode(ByteBuf in, List<Object> out) {
    ByteBuf frame = in.readRetainedSlice(in.readInt());
    if (frame.getByte(0) == 0) {
      frame.release();
      return;
    }
    out.add(frame);
  }

  static ByteBuf badWithHeader(ByteBufAllocator allocator, ByteBuf body) {
    ByteBuf header = allocator.buffer(4); // static: unreleased-buffer
    header.writeInt(body.readableBytes());
    return allocator.buffer().writeBytes(header).writeBytes(body);
  }

  static ByteBuf okWithHeader(ByteBufAllocator allocator, ByteBuf body) {
    ByteBuf header = allocator.buffer(4);
    header.writeInt(body.readableBytes());
    return allocator.compositeBuffer().addComponent(true, header).addComponent(true, body);
  }

  private static ByteBuf line(ByteBufAllocator allocator, String text) {
    ByteBuf buffer = allocator.ioBuffer();
    buffer.writeCharSequence(text, StandardCharsets.UTF_8);
    return buffer.writeByte('\n');
  }

  static int badFromHelper(ChannelHandlerContext context, String text) {
    ByteBuf encoded = line(context.alloc(), text); // static: unreleased-buffer
    return encoded.readableBytes();
  }

  static int okFromHelper(ChannelHandlerContext context, String text) {
    ByteBuf encoded = line(context.alloc(), text);
    int length = encoded.readableBytes();
    context.write(encoded);
    return length;
  }

  static void badCopyOut(ByteBufAllocator allocator, OutputStream out) throws IOException {
    ByteBuf greeting = allocator.directBuffer(); // static: unreleased-buffer
    greeting.writeShort(0xCAFE);
    greeting.readBytes(out, greeting.readableBytes());
    greeting.clear();
  }

  // Only an exception loses it, and that is not reported.
  static void okCopyOut(ByteBufAllocator allocator, OutputStream out) throws IOException {
    ByteBuf greeting = allocator.directBuffer();
    greeting.writeShort(0xCAFE);
    greeting.readBytes(out, greeting.readableBytes());
    greeting.release();
  }

  static final class BadTap extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
      ByteBuf copy = message.copy(); // static: unreleased-buffer
      System.out.println(ByteBufUtil.hexDump(copy));
    }
  }

  static final class OkTap extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
      ByteBuf copy = message.copy();
      System.out.println(ByteBufUtil.hexDump(copy));
      context.fireChannelRead(copy);
    }
  }

  static void badBroadcast(ByteBufAllocator allocator, List<Channel> channels, long time) {
    ByteBuf tick = allocator.buffer(8); // static: unreleased-buffer
    tick.writeLong(time);
    for (Channel channel : channels) channel.writeAndFlush(tick.retainedDuplicate());
  }

  static void okBroadcast(ByteBufAllocator allocator, List<Channel> channels, long time) {
    ByteBuf tick = allocator.buffer(8);
    tick.writeLong(time);
    for (Channel channel : channels) channel.writeAndFlush(tick.retainedDuplicate());
    tick.release();
  }
}
