package android.view.accessibility;

import android.graphics.Rect;
import device.Device;
import device.Node;

public record AccessibilityWindowInfo(Node root) {
  public AccessibilityNodeInfo getRoot() { return AccessibilityNodeInfo.of(root); }
  public void getBoundsInScreen(Rect out) { out.set(root.bounds); }
  public int getLayer() { return -Device.screen().windows.indexOf(root); }
  public int getDisplayId() { return 0; }
  public void recycle() {}
}
