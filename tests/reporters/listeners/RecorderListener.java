// Reports TestNG tests to mcp-appium. Add @Listeners(RecorderListener.class) to your base class.
import java.util.Arrays;
import org.testng.*;

public class RecorderListener implements ITestListener, IInvokedMethodListener, IConfigurationListener {
  private static final ThreadLocal<Boolean> HAS_RESULT = ThreadLocal.withInitial(() -> false);

  // TestNG does not say when a test's last @AfterMethod is over, so a test ends when its thread moves on.
  public void beforeInvocation(IInvokedMethod method, ITestResult result) {
    if (!method.getTestMethod().isAfterMethodConfiguration()) endPreviousTest();
  }

  public void onTestStart(ITestResult test) {
    endPreviousTest();
    send("start", test, null);
  }

  public void onTestSuccess(ITestResult test) {
    send("result", test, "passed");
  }

  public void onTestFailure(ITestResult test) {
    send("result", test, "failed");
  }

  public void onTestSkipped(ITestResult test) {
    send("result", test, test.wasRetried() ? "failed" : "skipped");
  }

  public void onConfigurationFailure(ITestResult method) {
    send("end", method, "failed");
  }

  private static void endPreviousTest() {
    if (HAS_RESULT.get()) Recorder.send("end", null, null, null, null);
    HAS_RESULT.set(false);
  }

  private static void send(String event, ITestResult test, String outcome) {
    Object[] parameters = test.getParameters();
    String name = test.getMethod().getMethodName() + (parameters.length > 0 ? Arrays.deepToString(parameters) : "");
    Recorder.send(event, test.getTestClass().getRealClass(), name, outcome, test.getThrowable());
    HAS_RESULT.set(event.equals("result"));
  }
}
