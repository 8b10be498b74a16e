package android.app;

import android.content.Context;

public class Instrumentation {
  public static final UiAutomation AUTOMATION = new UiAutomation();

  public UiAutomation getUiAutomation(int flags) { return AUTOMATION; }
  public Context getContext() { return new Context(); }
  public Context getTargetContext() { return new Context(); }
}
