// Sends a test's events to mcp-appium's recorder. Copy it into your tests, with one of the listeners beside it.
import java.net.URI;
import java.net.http.*;
import java.time.Duration;
import java.util.*;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.remote.RemoteWebDriver;

public class Recorder {
  private static final String URL = System.getenv("MCP_APPIUM_RECORDER_URL");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).build();
  private static final ThreadLocal<String> ID = ThreadLocal.withInitial(() -> UUID.randomUUID().toString());
  private static final ThreadLocal<String> SESSION = new ThreadLocal<>();
  private static volatile boolean isOff = URL == null;

  public static void use(RemoteWebDriver driver) {
    SESSION.set(String.valueOf(driver.getSessionId()));
    send("session", null, null, null, null);
  }

  static void send(String event, Class<?> suite, String name, String outcome, Throwable error) {
    if (isOff) return;
    Map<String, String> body = new HashMap<>(Map.of("event", event, "id", ID.get()));
    body.put("session", SESSION.get());
    body.put("suite", suite == null ? null : suite.getName());
    body.put("name", name);
    body.put("outcome", outcome);
    body.put("message", error == null ? null : error.toString());
    if (event.equals("end")) SESSION.remove();
    try {
      HttpRequest request = HttpRequest.newBuilder(URI.create(URL + "/mcp-appium/tests"))
          .timeout(Duration.ofSeconds(60))
          .POST(HttpRequest.BodyPublishers.ofString(new Json().toJson(body))).build();
      HTTP.send(request, HttpResponse.BodyHandlers.discarding());
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
    } catch (Exception unreachable) {
      isOff = true;
    }
  }
}
