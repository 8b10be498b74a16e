package androidx.test.core.app;

import android.content.Context;

public class ApplicationProvider {
  public static Context getApplicationContext() { return new Context(); }
}
