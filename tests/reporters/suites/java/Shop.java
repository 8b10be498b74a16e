import io.appium.java_client.AppiumBy;
import io.appium.java_client.android.AndroidDriver;
import io.appium.java_client.android.options.UiAutomator2Options;
import java.net.URI;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One session with the shop. In a parallel run, each test names its session. */
public class Shop {
  private static final boolean IS_PARALLEL = Boolean.getBoolean("parallel");
  private static final CountDownLatch BOTH_RUNNING = new CountDownLatch(2);
  private final AndroidDriver driver;

  Shop() throws Exception {
    var options = new UiAutomator2Options().setAppPackage("com.demo");
    driver = new AndroidDriver(URI.create(System.getenv("SHOP_URL")).toURL(), options);
    if (IS_PARALLEL) Recorder.use(driver);
  }

  /** Makes sure that two tests of a parallel run do overlap. */
  static void waitForOtherTest() throws InterruptedException {
    BOTH_RUNNING.countDown();
    if (IS_PARALLEL && !BOTH_RUNNING.await(2, TimeUnit.MINUTES)) throw new IllegalStateException("No other test ran");
  }

  String total() {
    return driver.findElement(AppiumBy.accessibilityId("total")).getText();
  }

  void tap(String name) {
    driver.findElement(AppiumBy.accessibilityId(name)).click();
  }

  void leave() {
    tap("sign_out");
    driver.quit();
  }
}
