package shop;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Timer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Keeps a timer for each servlet and method. */
@SuppressWarnings("serial")
final class TimingFilter extends HttpFilter {
  private final MetricRegistry metrics;

  TimingFilter(MetricRegistry metrics) {
    this.metrics = metrics;
  }

  @Override
  protected void doFilter(HttpServletRequest request, HttpServletResponse response,
      FilterChain chain) throws IOException, ServletException {
    String servlet = request.getHttpServletMapping().getServletName();
    Timer.Context timing = metrics.timer(MetricRegistry.name(servlet, request.getMethod())).time();
    try {
      chain.doFilter(request, response);
    } finally {
      timing.stop();
    }
  }
}
