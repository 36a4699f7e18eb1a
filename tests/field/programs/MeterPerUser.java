// A metric is named after the user, and a library allocates all that leaks.
//
// Kind: heap
// Holder: MeterPerUser.metrics
// Jars: metrics-core slf4j-api slf4j-nop
import com.codahale.metrics.MetricRegistry;
import java.util.concurrent.TimeUnit;

public class MeterPerUser {
  static final MetricRegistry metrics = new MetricRegistry();

  static void request(int i) {
    metrics.timer(Traffic.fixed ? "login" : "login." + i).update(i, TimeUnit.MICROSECONDS); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 2000, MeterPerUser::request);
  }
}
