// Reports JUnit 5 tests to mcp-appium. Add @ExtendWith(RecorderExtension.class) to your base class.
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.*;
import org.opentest4j.TestAbortedException;

public class RecorderExtension
    implements BeforeEachCallback, AfterTestExecutionCallback, LifecycleMethodExecutionExceptionHandler, TestWatcher {
  public void beforeEach(ExtensionContext test) {
    send("start", test, null, null);
  }

  public void handleBeforeEachMethodExecutionException(ExtensionContext test, Throwable error) throws Throwable {
    send("result", test, outcomeOf(error), error);
    throw error;
  }

  public void afterTestExecution(ExtensionContext test) {
    Throwable error = test.getExecutionException().orElse(null);
    send("result", test, outcomeOf(error), error);
  }

  public void testSuccessful(ExtensionContext test) {
    send("end", test, "passed", null);
  }

  public void testFailed(ExtensionContext test, Throwable error) {
    send("end", test, "failed", error);
  }

  public void testAborted(ExtensionContext test, Throwable error) {
    send("end", test, "skipped", null);
  }

  public void testDisabled(ExtensionContext test, Optional<String> reason) {
    send("end", test, "skipped", null);
  }

  public void handleBeforeAllMethodExecutionException(ExtensionContext suite, Throwable error) throws Throwable {
    Recorder.send("end", suite.getRequiredTestClass(), "@BeforeAll", outcomeOf(error), error);
    throw error;
  }

  public void handleAfterAllMethodExecutionException(ExtensionContext suite, Throwable error) throws Throwable {
    Recorder.send("end", suite.getRequiredTestClass(), "@AfterAll", outcomeOf(error), error);
    throw error;
  }

  private static String outcomeOf(Throwable error) {
    return error == null ? "passed" : error instanceof TestAbortedException ? "skipped" : "failed";
  }

  private static void send(String event, ExtensionContext test, String outcome, Throwable error) {
    if (test.getRequiredTestMethod().isAnnotationPresent(TestFactory.class)) return;
    // A parameterized or repeated test gets its number, as in "pays[2]".
    String numbers = Pattern.compile("invocation:#(\\d+)").matcher(test.getUniqueId()).results()
        .map(number -> "[" + number.group(1) + "]").collect(Collectors.joining());
    String name = test.getRequiredTestMethod().getName() + numbers;
    Recorder.send(event, test.getRequiredTestClass(), name, outcome, error);
  }
}
