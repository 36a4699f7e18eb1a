// What: Each client has its own scheduler, and clients stay listed after they leave.
// Kind: threads
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

public class SchedulerPerClient {
  static final class Client {
    final ScheduledExecutorService pings = Executors.newSingleThreadScheduledExecutor(); // @leak

    void connect() {
      pings.scheduleAtFixedRate(() -> Traffic.sink = this, 2, 2, TimeUnit.SECONDS); // @leak
    }
  }

  static final List<Client> clients = new ArrayList<>();

  static void request(int i) {
    Client client = new Client(); // @leak
    clients.add(client); // @leak
    client.connect(); // @leak
    if (Traffic.fixed && clients.size() > 10)
      clients.remove(0).pings.shutdownNow();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 30, SchedulerPerClient::request);
  }
}
