import static org.testng.Assert.assertEquals;

import java.util.concurrent.atomic.AtomicInteger;
import org.testng.*;
import org.testng.annotations.*;

@Listeners(RecorderListener.class)
public class TestNgCart {
  final ThreadLocal<Shop> shop = new ThreadLocal<>();
  final AtomicInteger tries = new AtomicInteger();

  public static class Once implements IRetryAnalyzer {
    int retries;

    public boolean retry(ITestResult test) {
      return retries++ == 0;
    }
  }

  @BeforeMethod
  public void open() throws Exception {
    shop.set(new Shop());
  }

  @AfterMethod
  public void leave() {
    shop.get().leave();
  }

  @AfterClass
  public void cleanUp() {
    throw new IllegalStateException("No test data");
  }

  @Test
  public void wrongTotal() throws Exception {
    Shop.waitForOtherTest();
    assertEquals(shop.get().total(), "13");
  }

  @Test
  public void missingButton() throws Exception {
    Shop.waitForOtherTest();
    shop.get().tap("checkout");
  }

  @DataProvider
  public Object[][] totals() {
    return new Object[][] {{"14"}, {"12"}};
  }

  @Test(dataProvider = "totals")
  public void total(String expected) {
    assertEquals(shop.get().total(), expected);
  }

  @Test(retryAnalyzer = Once.class)
  public void passesOnARetry() {
    assertEquals(shop.get().total() + tries.incrementAndGet(), "122");
  }

  @Test
  public void skipped() {
    throw new SkipException("Not today");
  }
}
