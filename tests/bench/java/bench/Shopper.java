package bench;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;

/**
 * A client of {@link Catalogue} on one connection, which sends each request once it has the answer
 * to the last. It does little, so that the time is the server's.
 */
final class Shopper implements Callable<Long> {
  private static final String LENGTH = "Content-Length: ";

  private final Socket socket;
  private final DataInputStream in;
  private final byte[] buffer = new byte[8192];
  private final int requests;
  private final Latencies latencies;

  Shopper(int port, int requests, Latencies latencies) throws IOException {
    this.requests = requests;
    this.latencies = latencies;
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  @Override
  public Long call() throws IOException {
    long bytes = 0;
    for (int i = 0; i < requests; i++) {
      String colour = Catalogue.COLOURS[i % Catalogue.COLOURS.length];
      long started = System.nanoTime();
      bytes += get("/search?q=" + colour + "&quantity=" + (1 + i % 5));
      // The first wakes a server that was stopped, and would hide the tail that an agent causes.
      if (i > 0)
        latencies.add(System.nanoTime() - started);
    }
    return bytes;
  }

  private int get(String target) throws IOException {
    String request =
        "GET " + target + " HTTP/1.1\r\nHost: localhost\r\nAccept: application/json\r\n\r\n";
    socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
    String status = readLine();
    if (!status.startsWith("HTTP/1.1 200"))
      throw new IOException(target + " got " + status);
    int length = 0;
    for (String header = readLine(); !header.isEmpty(); header = readLine()) {
      if (header.startsWith(LENGTH))
        length = Integer.parseInt(header.substring(LENGTH.length()));
    }
    in.readFully(buffer, 0, length);
    return length;
  }

  private String readLine() throws IOException {
    int length = 0;
    for (byte next = in.readByte(); next != '\n'; next = in.readByte()) buffer[length++] = next;
    return new String(buffer, 0, length - 1, StandardCharsets.US_ASCII);
  }
}
