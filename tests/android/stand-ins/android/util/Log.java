package android.util;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Logs nothing, because a failure reaches the test in the server's reply, with its stack trace. */
public class Log {
  public static String getStackTraceString(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  public static boolean isLoggable(String tag, int level) { return false; }
  public static int v(String tag, String message) { return 0; }
  public static int d(String tag, String message) { return 0; }
  public static int i(String tag, String message) { return 0; }
  public static int w(String tag, String message) { return 0; }
  public static int e(String tag, String message) { return 0; }
  public static int i(String tag, String message, Throwable failure) { return 0; }
  public static int w(String tag, String message, Throwable failure) { return 0; }
  public static int e(String tag, String message, Throwable failure) { return 0; }
}
