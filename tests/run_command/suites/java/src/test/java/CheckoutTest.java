import io.appium.java_client.AppiumBy;
import io.appium.java_client.android.AndroidDriver;
import io.appium.java_client.android.options.UiAutomator2Options;
import java.net.URL;
import org.junit.jupiter.api.Test;

class CheckoutTest {
  @Test
  void pays() throws Exception {
    UiAutomator2Options options = new UiAutomator2Options().setAppPackage("com.demo");
    AndroidDriver driver = new AndroidDriver(new URL("SERVER_URL"), options);
    try {
      driver.findElement(AppiumBy.id("com.demo:id/pay")).click();
      driver.findElement(AppiumBy.id("com.demo:id/done")).click();
    } finally {
      driver.quit();
    }
  }
}
