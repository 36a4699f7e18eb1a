// What: Sessions that time out stay registered, each with a small direct buffer.
// Kind: direct
// Holder: SessionBuffers.sessions
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class SessionBuffers {
  static final class Session {
    final ByteBuffer input = ByteBuffer.allocateDirect(8192); // @leak
  }

  static final Map<Integer, Session> sessions = new ConcurrentHashMap<>();

  static void request(int i) {
    Session session = new Session(); // @leak
    sessions.put(i, session); // @leak
    session.input.putInt(i);
    boolean timedOut = i % 2 == 0;
    if (!timedOut || Traffic.fixed)
      sessions.remove(i);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 1500, SessionBuffers::request);
  }
}
