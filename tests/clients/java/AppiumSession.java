package support;

import io.appium.java_client.AppiumDriver;
import io.appium.java_client.android.AndroidDriver;
import io.appium.java_client.ios.IOSDriver;
import io.appium.java_client.windows.WindowsDriver;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.Map;
import org.openqa.selenium.Capabilities;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.json.Json;

/** Opens the session that the environment describes. See ../suites.ts. */
public class AppiumSession {
  public static AppiumDriver open() throws MalformedURLException {
    URL url = URI.create(System.getenv("APPIUM_URL")).toURL();
    Map<String, Object> asked = new Json().toType(System.getenv("APPIUM_CAPABILITIES"), Json.MAP_TYPE);
    Capabilities capabilities = new ImmutableCapabilities(asked);
    AppiumDriver driver = switch ((String) asked.get("platformName")) {
      case "Android" -> new AndroidDriver(url, capabilities);
      case "iOS" -> new IOSDriver(url, capabilities);
      case "Windows" -> new WindowsDriver(url, capabilities);
      default -> new AppiumDriver(url, capabilities);
    };
    String page = System.getenv("START_PAGE");
    if (!page.isEmpty()) driver.get(page);
    String source = System.getenv("START_SOURCE");
    if (!source.isEmpty()) driver.executeScript("mobile: showSource", Map.of("source", source));
    return driver;
  }
}
