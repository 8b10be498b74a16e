package device;

import android.app.Instrumentation;
import android.view.accessibility.AccessibilityEvent;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.appium.uiautomator2.model.NotificationListener;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The connection to the app, which runs in the process that started this one (see jvm.ts).
 * A call is one line of JSON on standard output, and its reply one on standard input.
 */
public final class Device {
  /** `screen` is null if the screen has not changed. */
  private record Reply(JsonElement result, Screen screen) {}

  private static final Gson GSON = new Gson();
  private static final PrintStream CALLS = new PrintStream(System.out, true, StandardCharsets.UTF_8);
  private static final BlockingQueue<String> REPLIES = new LinkedBlockingQueue<>();
  private static Screen screen;

  /** Reads replies until the other process closes the connection or dies, then exits. */
  static void connect(int port) {
    // The XPath engine prints some of its errors, which must not be read as calls.
    System.setOut(System.err);
    CALLS.println(port);
    new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines().forEach(REPLIES::add);
    System.exit(0);
  }

  public static Screen screen() { return screen; }

  public static <T> T call(Class<T> resultType, String method, Object... args) {
    CALLS.println(GSON.toJson(Map.of("method", method, "args", args)));
    try {
      Reply reply = GSON.fromJson(REPLIES.take(), Reply.class);
      if (reply.screen != null) screen = reply.screen.linked();
      return GSON.fromJson(reply.result, resultType);
    } catch (InterruptedException interruption) {
      throw new IllegalStateException(interruption);
    }
  }

  /** Fetches the app's current screen. A toast lasts for as long as the app reports it. */
  static void look() {
    call(Object.class, "look");
    NotificationListener.getInstance().getToastMessage().clear();
    List<CharSequence> toasts = List.copyOf(screen.toasts);
    if (!toasts.isEmpty()) Instrumentation.AUTOMATION.announce(AccessibilityEvent.toast(toasts));
  }
}
