// Fifty timers keep a bounded sample of their measurements.
//
// Kind: healthy
// Jars: metrics-core slf4j-api slf4j-nop
import com.codahale.metrics.MetricRegistry;
import java.util.concurrent.TimeUnit;

public class Reservoirs {
  static final MetricRegistry metrics = new MetricRegistry();

  static void request(int i) {
    metrics.timer("route." + i % 50).update(i, TimeUnit.MICROSECONDS);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 20000, Reservoirs::request);
  }
}
