package android.view.accessibility;

import java.util.List;

public record AccessibilityEvent(int type, List<CharSequence> text, int scrollY, int maxScrollY) {
  private static final int TYPE_NOTIFICATION_STATE_CHANGED = 0x40;
  private static final int TYPE_VIEW_SCROLLED = 0x1000;

  public static AccessibilityEvent toast(List<CharSequence> text) {
    return new AccessibilityEvent(TYPE_NOTIFICATION_STATE_CHANGED, text, -1, -1);
  }

  public static AccessibilityEvent scrolled(int scrollY, int maxScrollY) {
    return new AccessibilityEvent(TYPE_VIEW_SCROLLED, List.of(), scrollY, maxScrollY);
  }

  public static AccessibilityEvent obtain(AccessibilityEvent other) { return other; }

  public int getEventType() { return type; }
  public List<CharSequence> getText() { return text; }
  public int getScrollX() { return 0; }
  public int getMaxScrollX() { return 0; }
  public int getScrollY() { return scrollY; }
  public int getMaxScrollY() { return maxScrollY; }
  public int getFromIndex() { return -1; }
  public int getToIndex() { return -1; }
  public int getItemCount() { return -1; }
  public void recycle() {}
}
