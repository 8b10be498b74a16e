package android.hardware.display;

import android.view.Display;

public class DisplayManager {
  public Display getDisplay(int id) { return id == 0 ? new Display() : null; }
  public Display[] getDisplays() { return new Display[] {new Display()}; }
}
