import java.io.*;
import java.util.*;
import java.util.zip.*;

/** Deflaters and inflaters whose native memory waits for the collector. */
public class CompressorPairs {
  static byte[] badCompress(byte[] data) {
    Deflater deflater = new Deflater(); // static: unended-compressor
    deflater.setInput(data);
    deflater.finish();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    byte[] chunk = new byte[1024];
    while (!deflater.finished()) packed.write(chunk, 0, deflater.deflate(chunk));
    return packed.toByteArray();
  }

  static byte[] okCompress(byte[] data) {
    Deflater deflater = new Deflater();
    deflater.setInput(data);
    deflater.finish();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    byte[] chunk = new byte[1024];
    while (!deflater.finished()) packed.write(chunk, 0, deflater.deflate(chunk));
    deflater.end();
    return packed.toByteArray();
  }

  static int badResetIsNoEnd(byte[] packed, byte[] into) throws DataFormatException {
    Inflater inflater = new Inflater(true); // static: unended-compressor
    try {
      inflater.setInput(packed);
      return inflater.inflate(into);
    } finally {
      inflater.reset();
    }
  }

  static int okResetIsNoEnd(List<byte[]> blocks, byte[] into) throws DataFormatException {
    Inflater inflater = new Inflater(true);
    try {
      int length = 0;
      for (byte[] block : blocks) {
        inflater.reset();
        inflater.setInput(block);
        length += inflater.inflate(into, length, into.length - length);
      }
      return length;
    } finally {
      inflater.end();
    }
  }

  static byte[] badIfSmaller(byte[] data) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED); // static: unended-compressor
    deflater.setInput(data);
    deflater.finish();
    byte[] packed = new byte[data.length];
    int length = deflater.deflate(packed);
    if (!deflater.finished())
      return data;
    deflater.end();
    return Arrays.copyOf(packed, length);
  }

  static byte[] okIfSmaller(byte[] data) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    deflater.setInput(data);
    deflater.finish();
    byte[] packed = new byte[data.length];
    int length = deflater.deflate(packed);
    boolean fits = deflater.finished();
    deflater.end();
    return fits ? Arrays.copyOf(packed, length) : data;
  }

  static byte[] badRawInflate(byte[] packed) throws IOException {
    Inflater raw = new Inflater(true); // static: unended-compressor
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed), raw)) {
      return in.readAllBytes();
    }
  }

  static byte[] okRawInflate(byte[] packed) throws IOException {
    Inflater raw = new Inflater(true);
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed), raw)) {
      return in.readAllBytes();
    } finally {
      raw.end();
    }
  }

  static OutputStream badReturnedInStream(OutputStream sink, int level) {
    return new DeflaterOutputStream(sink, new Deflater(level), 8192); // static: unended-compressor
  }

  static OutputStream okReturnedInStream(OutputStream sink, int level) {
    Deflater deflater = new Deflater(level);
    return new DeflaterOutputStream(sink, deflater, 8192) {
      @Override
      public void close() throws IOException {
        try {
          super.close();
        } finally {
          deflater.end();
        }
      }
    };
  }

  private static Deflater withDictionary(byte[] dictionary) {
    Deflater deflater = new Deflater();
    deflater.setDictionary(dictionary);
    return deflater;
  }

  private static int pack(Deflater deflater, byte[] data, byte[] into) {
    deflater.setInput(data);
    deflater.finish();
    return deflater.deflate(into);
  }

  static int badFromHelper(byte[] dictionary, byte[] data, byte[] into) {
    Deflater deflater = withDictionary(dictionary); // static: unended-compressor
    return pack(deflater, data, into);
  }

  static int okFromHelper(byte[] dictionary, byte[] data, byte[] into) throws IOException {
    Deflater deflater = withDictionary(dictionary);
    try (Closeable ending = deflater::end) {
      return pack(deflater, data, into);
    }
  }

  static long badOneForEachPage(List<byte[]> pages, byte[] scratch) {
    long total = 0;
    for (byte[] page : pages) {
      Deflater deflater = new Deflater(); // static: unended-compressor
      total += pack(deflater, page, scratch);
    }
    return total;
  }

  private static final Deflater SHARED = new Deflater();

  static synchronized long okOneForEachPage(List<byte[]> pages, byte[] scratch) {
    long total = 0;
    for (byte[] page : pages) {
      SHARED.reset();
      total += pack(SHARED, page, scratch);
    }
    return total;
  }

  static final class BadCodec implements Closeable {
    private final Deflater deflater = new Deflater();
    private final Inflater inflater = new Inflater(); // static: unended-compressor

    int encode(byte[] data, byte[] into) {
      deflater.reset();
      return pack(deflater, data, into);
    }

    int decode(byte[] packed, byte[] into) throws DataFormatException {
      inflater.reset();
      inflater.setInput(packed);
      return inflater.inflate(into);
    }

    @Override
    public void close() {
      deflater.end();
    }
  }

  static final class OkCodec implements Closeable {
    private final Deflater deflater = new Deflater();
    private final Inflater inflater = new Inflater();

    int encode(byte[] data, byte[] into) {
      deflater.reset();
      return pack(deflater, data, into);
    }

    int decode(byte[] packed, byte[] into) throws DataFormatException {
      inflater.reset();
      inflater.setInput(packed);
      return inflater.inflate(into);
    }

    @Override
    public void close() {
      deflater.end();
      inflater.end();
    }
  }

  static final class BadRawStream extends InflaterInputStream {
    BadRawStream(InputStream source) {
      super(source, new Inflater(true)); // static: unended-compressor
    }
  }

  static final class OkRawStream extends InflaterInputStream {
    OkRawStream(InputStream source) {
      super(source, new Inflater(true));
    }

    @Override
    public void close() throws IOException {
      inf.end();
      super.close();
    }
  }
}
