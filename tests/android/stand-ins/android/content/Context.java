package android.content;

import android.content.res.Resources;
import android.hardware.display.DisplayManager;
import android.os.Bundle;
import android.view.Display;

public class Context {
  public Object getSystemService(String name) { return name.equals("display") ? new DisplayManager() : null; }
  public Context createWindowContext(Display display, int type, Bundle options) { return this; }
  public Resources getResources() { return new Resources(); }
  public String getPackageName() { return "io.appium.uiautomator2.server"; }
}
