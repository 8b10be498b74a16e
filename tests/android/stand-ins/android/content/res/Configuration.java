package android.content.res;

import android.util.DisplayMetrics;

public class Configuration {
  public int densityDpi = new DisplayMetrics().densityDpi;
}
