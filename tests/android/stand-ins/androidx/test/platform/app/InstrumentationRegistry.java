package androidx.test.platform.app;

import android.app.Instrumentation;
import android.os.Bundle;

public class InstrumentationRegistry {
  private static final Instrumentation INSTRUMENTATION = new Instrumentation();

  public static Instrumentation getInstrumentation() { return INSTRUMENTATION; }
  public static Bundle getArguments() { return new Bundle(); }
}
