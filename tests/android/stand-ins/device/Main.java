package device;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.appium.uiautomator2.server.AppiumServlet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Serves the released server's servlet on a free loopback port, in place of its Netty server. */
public final class Main {
  private static final AppiumServlet SERVLET = new AppiumServlet();

  public static void main(String[] args) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", Main::serve);
    server.start();
    Device.connect(server.getAddress().getPort());
  }

  private static void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Device.look();
      Response response = new Response();
      SERVLET.handleHttpRequest(Request.of(exchange), response);
      response.sendTo(exchange);
    } catch (RuntimeException | LinkageError failure) {
      // The JDK's server would drop the connection without reporting the error.
      failure.printStackTrace();
    }
  }
}
