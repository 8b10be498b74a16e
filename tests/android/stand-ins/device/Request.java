package device;

import com.sun.net.httpserver.HttpExchange;
import io.appium.uiautomator2.http.IHttpRequest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

record Request(HttpExchange exchange, String body, Map<String, Object> data) implements IHttpRequest {
  static Request of(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    return new Request(exchange, body, new HashMap<>());
  }

  public String method() { return exchange.getRequestMethod(); }
  public String uri() { return exchange.getRequestURI().toString(); }
  public String header(String name) { return exchange.getRequestHeaders().getFirst(name); }
}
