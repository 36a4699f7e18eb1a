// What: A pool opens a connection for each call until it has its maximum of 400.
// Kind: healthy
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

public class FillingConnections {
  static final int MAXIMUM = 400;
  static final List<Socket> pool = new ArrayList<>();
  static final Socket[] peers = new Socket[MAXIMUM];
  static ServerSocket server;

  static void request(int i) throws IOException {
    if (pool.size() < MAXIMUM) {
      pool.add(new Socket(server.getInetAddress(), server.getLocalPort()));
      peers[pool.size() - 1] = server.accept();
    }
    int slot = i % pool.size();
    pool.get(slot).getOutputStream().write(i);
    Traffic.sink = peers[slot].getInputStream().read();
  }

  public static void main(String[] args) throws Exception {
    server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    Traffic.run(args, 30, FillingConnections::request);
  }
}
