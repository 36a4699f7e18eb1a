// What: The peer hangs up, and the client's sockets stay leased in CLOSE_WAIT.
// Kind: descriptors
// Holder: SocketsLeased.leased
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

public class SocketsLeased {
  static final List<Socket> leased = new ArrayList<>();
  static ServerSocket server;

  static void request(int i) throws IOException {
    Socket socket = new Socket(server.getInetAddress(), server.getLocalPort()); // @leak
    leased.add(socket); // @leak
    try (Socket peer = server.accept()) {
      if (i % 2 == 0)
        peer.getOutputStream().write(1);
    }
    if (socket.getInputStream().read() < 0 && !Traffic.fixed)
      return;
    leased.remove(socket);
    socket.close();
  }

  public static void main(String[] args) throws Exception {
    server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    Traffic.run(args, 100, SocketsLeased::request);
  }
}
