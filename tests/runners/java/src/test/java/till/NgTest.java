package till;

import org.testng.IRetryAnalyzer;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class NgTest {
  public static class Once implements IRetryAnalyzer {
    private int retries;

    @Override
    public boolean retry(ITestResult result) {
      return retries++ < 1;
    }
  }

  @Test(priority = 1)
  public void pays() throws Exception {
    Till.expect("pays", "pay");
  }

  @Test(priority = 2, retryAnalyzer = Once.class)
  public void refunds() throws Exception {
    Till.expect("refunds", "gone");
  }

  @Test(priority = 3, retryAnalyzer = Once.class)
  public void exports() throws Exception {
    Till.expect("exports", "flaky");
  }

  @Test(priority = 4)
  public void prints() {
    throw new SkipException("No printer");
  }

  @DataProvider
  public Object[][] rows() {
    return new Object[][] {{"gone-too"}, {"list"}};
  }

  @Test(priority = 5, dataProvider = "rows")
  public void lists(String id) throws Exception {
    Till.expect("lists", id);
  }
}
