package webapp;

import java.io.IOException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** The application's only page. Its static catalogue goes only when the class loader does. */
public class Shop extends HttpServlet {
  private static final long serialVersionUID = 1;
  static final byte[] catalogue = new byte[64 * 1024];

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setContentType("text/plain");
    response.getWriter().println(catalogue.length + " items");
  }
}
