package device;

import com.sun.net.httpserver.HttpExchange;
import io.appium.uiautomator2.http.IHttpResponse;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** An HTTP response. The servlet does not change it if the route is unknown. */
final class Response implements IHttpResponse {
  private int status = 404;
  private byte[] content = """
      {"value": {"error": "unknown command", "message": "The requested resource could not be found"}}"""
      .getBytes(StandardCharsets.UTF_8);

  void sendTo(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
    exchange.sendResponseHeaders(status, content.length);
    exchange.getResponseBody().write(content);
  }

  public IHttpResponse setStatus(int status) {
    this.status = status;
    return this;
  }

  public IHttpResponse setContent(byte[] content) {
    this.content = content;
    return this;
  }

  public IHttpResponse setContent(String text) { return setContent(text.getBytes(StandardCharsets.UTF_8)); }
  public IHttpResponse setContentType(String type) { return this; }
  public IHttpResponse setEncoding(Charset charset) { return this; }
  public IHttpResponse sendRedirect(String to) { throw new UnsupportedOperationException(); }
  public IHttpResponse sendTemporaryRedirect(String to) { throw new UnsupportedOperationException(); }
  public void end() {}
  public boolean isClosed() { return false; }
}
