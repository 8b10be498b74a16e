package till;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;

/** A session whose errors name neither it nor the locator, so that only the report's times can tie a test to it. */
class Till implements AutoCloseable {
  private final String path;

  Till(String test) throws IOException {
    String reply = send("POST", "/session", "{\"capabilities\":{\"alwaysMatch\":{\"platformName\":\"Android\"}}}");
    path = "/session/" + reply.replaceAll(".*\"sessionId\":\"([^\"]+)\".*", "$1");
    has("test-" + test);
  }

  boolean has(String id) throws IOException {
    return send("POST", path + "/element", "{\"using\":\"id\",\"value\":\"" + id + "\"}") != null;
  }

  @Override
  public void close() throws IOException {
    send("DELETE", path, null);
  }

  /** Returns null for an error. */
  private static String send(String method, String path, String body) throws IOException {
    var connection = (HttpURLConnection) URI.create(System.getenv("APPIUM_URL") + path).toURL().openConnection();
    connection.setRequestMethod(method);
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setDoOutput(body != null);
    if (body != null) connection.getOutputStream().write(body.getBytes());
    return connection.getResponseCode() == 200 ? new String(connection.getInputStream().readAllBytes()) : null;
  }

  static void expect(String test, String id) throws IOException {
    try (Till till = new Till(test)) {
      if (!till.has(id)) throw new AssertionError("It did not work");
    }
  }
}
