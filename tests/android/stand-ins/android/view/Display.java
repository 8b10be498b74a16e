package android.view;

import android.graphics.Point;
import android.util.DisplayMetrics;
import device.Device;

public class Display {
  public void getRealSize(Point out) {
    out.x = Device.screen().width;
    out.y = Device.screen().height;
  }

  public void getSize(Point out) { getRealSize(out); }
  public void getMetrics(DisplayMetrics out) {}
  public int getRotation() { return Device.screen().rotation; }
  public int getDisplayId() { return 0; }
  public float getRefreshRate() { return 60; }
  public String getName() { return "Built-in Screen"; }
}
