// What: Each call starts a Timer for its heartbeat and never cancels it.
// Kind: threads
import java.util.Timer;
import java.util.TimerTask;

public class TimerPerCall {
  static final class Heartbeat extends TimerTask {
    @Override
    public void run() {
      Traffic.sink = this;
    }
  }

  static void request(int i) {
    Timer timer = new Timer("heartbeat-" + i, true); // @leak
    timer.schedule(new Heartbeat(), 5000, 5000); // @leak
    if (Traffic.fixed)
      timer.cancel();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 40, TimerPerCall::request);
  }
}
