package android.util;

import device.Device;

public class DisplayMetrics {
  public float density = Device.screen().density;
  public int densityDpi = Device.screen().density * 160;
}
