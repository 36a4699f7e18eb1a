// What: Hundreds of getters turn hot one by one, and reflection generates a class for each.
// Kind: healthy
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.*;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

public class ReflectionWarmUp {
  static final List<Callable<Object>> getters = new ArrayList<>();

  static void request(int i) throws Exception {
    for (int call = 0; call < 200; call++) Traffic.sink = getters.get(i % getters.size()).call();
  }

  public static void main(String[] args) throws Exception {
    ZonedDateTime time = ZonedDateTime.of(2020, 2, 3, 4, 5, 6, 7, ZoneOffset.UTC);
    Object[] beans = {time, time.toLocalDate(), time.toLocalTime(), time.toLocalDateTime(),
        time.toInstant(), time.toOffsetDateTime(), time.toOffsetDateTime().toOffsetTime(),
        YearMonth.from(time), MonthDay.from(time), Year.from(time), Duration.ofHours(1),
        Period.ofDays(1), java.math.BigDecimal.TEN, java.math.BigInteger.TEN, java.util.Locale.US,
        new java.util.UUID(0x1000, 1), new java.text.DecimalFormat(), "text", 1, 1L, 1f, 1d};
    for (Object bean : beans) {
      for (Method method : bean.getClass().getDeclaredMethods()) {
        boolean getter =
            method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers());
        if (getter && Modifier.isPublic(method.getModifiers()))
          getters.add(() -> method.invoke(bean));
      }
    }
    Traffic.run(args, 30, ReflectionWarmUp::request);
  }
}
