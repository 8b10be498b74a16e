package android.view.accessibility;

import android.graphics.Rect;
import android.os.Bundle;
import device.Device;
import device.Node;
import java.util.List;

/** As on a device, this is a copy of a view's state, which only `refresh` brings up to date. */
public class AccessibilityNodeInfo {
  private static final long UNDEFINED_NODE_ID = ((long) Integer.MAX_VALUE << 32) | Integer.MAX_VALUE;
  private static final int ACTION_SET_TEXT = 0x200000;

  // The server reaches these two by reflection.
  private final long mSourceNodeId;
  private boolean mSealed;
  private Node node;

  public AccessibilityNodeInfo() {
    node = new Node();
    mSourceNodeId = UNDEFINED_NODE_ID;
  }

  private AccessibilityNodeInfo(Node node, long id) {
    this.node = node;
    mSourceNodeId = id;
  }

  /** The present state of a view, or null if it has gone. */
  public static AccessibilityNodeInfo of(Node earlier) {
    Node node = earlier == null ? null : Device.screen().node(earlier.id);
    return node == null ? null : new AccessibilityNodeInfo(node, node.id);
  }

  public static AccessibilityNodeInfo obtain() { return new AccessibilityNodeInfo(); }

  public static AccessibilityNodeInfo obtain(AccessibilityNodeInfo other) {
    return new AccessibilityNodeInfo(other.node, other.mSourceNodeId);
  }

  public boolean refresh() {
    Node present = Device.screen().node(mSourceNodeId);
    if (present != null) node = present;
    return present != null;
  }

  public boolean performAction(int action, Bundle arguments) {
    if (action == AccessibilityAction.ACTION_SET_PROGRESS.getId()) {
      Object value = arguments.get("android.view.accessibility.action.ARGUMENT_PROGRESS_VALUE");
      Device.call(Object.class, "setProgress", mSourceNodeId, value);
      return true;
    }
    return action == ACTION_SET_TEXT && Device.call(Boolean.class, "setText", mSourceNodeId,
        arguments.get("ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE"));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof AccessibilityNodeInfo info && info.mSourceNodeId == mSourceNodeId;
  }

  @Override
  public int hashCode() { return Long.hashCode(mSourceNodeId); }

  public void recycle() {}

  // The node's position in the tree.
  public AccessibilityNodeInfo getParent() { return of(node.parent); }
  public AccessibilityNodeInfo getChild(int index) { return of(node.children.get(index)); }
  public int getChildCount() { return node.children.size(); }
  public AccessibilityWindowInfo getWindow() { return node.root == null ? null : new AccessibilityWindowInfo(node.root); }
  public int getWindowId() { return node.root == null ? -1 : (int) node.root.id; }
  public void getBoundsInScreen(Rect out) { out.set(node.bounds); }

  // The node's texts and identifiers.
  public CharSequence getClassName() { return text("class"); }
  public CharSequence getPackageName() { return text("package"); }
  public CharSequence getText() { return text("text"); }
  public CharSequence getContentDescription() { return text("content-desc"); }
  public CharSequence getHintText() { return text("hint"); }
  public CharSequence getError() { return text("error"); }
  public CharSequence getPaneTitle() { return text("pane-title"); }
  public CharSequence getTooltipText() { return text("tooltip-text"); }
  public String getViewIdResourceName() { return text("resource-id"); }

  public RangeInfo getRangeInfo() {
    return text("progress") == null ? null : new RangeInfo(text("progress"), number("max-progress", 100));
  }

  public List<AccessibilityAction> getActionList() {
    return text("max-progress") == null ? List.of() : List.of(AccessibilityAction.ACTION_SET_PROGRESS);
  }

  // The node's state.
  public boolean isCheckable() { return is("checkable"); }
  public boolean isChecked() { return is("checked"); }
  public boolean isClickable() { return is("clickable"); }
  public boolean isLongClickable() { return is("long-clickable"); }
  public boolean isContextClickable() { return is("context-clickable"); }
  public boolean isEnabled() { return is("enabled"); }
  public boolean isFocusable() { return is("focusable"); }
  public boolean isFocused() { return is("focused"); }
  public boolean isPassword() { return is("password"); }
  public boolean isScrollable() { return is("scrollable"); }
  public boolean isSelected() { return is("selected"); }
  public boolean isVisibleToUser() { return is("displayed"); }
  public boolean isShowingHintText() { return is("showing-hint"); }
  public boolean isImportantForAccessibility() { return is("a11y-important"); }
  public boolean isAccessibilityFocused() { return is("a11y-focused"); }
  public boolean isScreenReaderFocusable() { return is("screen-reader-focusable"); }
  public boolean isTextEntryKey() { return is("text-entry-key"); }
  public boolean isMultiLine() { return is("multiline"); }
  public boolean isDismissable() { return is("dismissable"); }
  public boolean isHeading() { return is("heading"); }
  public boolean isContentInvalid() { return is("content-invalid"); }
  public int getInputType() { return number("input-type", 0); }
  public int getDrawingOrder() { return number("drawing-order", 0); }
  public int getLiveRegion() { return number("live-region", 0); }
  public int getMaxTextLength() { return number("max-text-length", -1); }
  public int getTextSelectionStart() { return number("selection-start", -1); }
  public int getTextSelectionEnd() { return number("selection-end", -1); }

  // Properties that no test screen uses.
  public Bundle getExtras() { return new Bundle(); }
  public CollectionInfo getCollectionInfo() { return null; }
  public CollectionItemInfo getCollectionItemInfo() { return null; }

  // The server builds a toast's node with these.
  public void setClassName(CharSequence name) { node.attrs.put("class", name.toString()); }
  public void setPackageName(CharSequence name) { node.attrs.put("package", name.toString()); }
  public void setText(CharSequence text) { node.attrs.put("text", text.toString()); }
  public void setVisibleToUser(boolean visible) { node.attrs.put("displayed", String.valueOf(visible)); }

  private String text(String name) { return node.attrs.get(name); }
  private boolean is(String name) { return "true".equals(text(name)); }
  private int number(String name, int fallback) { return text(name) == null ? fallback : Integer.parseInt(text(name)); }

  public record RangeInfo(String progress, int max) {
    public float getMin() { return 0; }
    public float getMax() { return max; }
    public float getCurrent() { return Float.parseFloat(progress); }
  }

  public static class AccessibilityAction {
    public static final AccessibilityAction ACTION_SET_PROGRESS = new AccessibilityAction();

    public int getId() { return 0x0102003d; }
  }

  public static class CollectionInfo {}

  public static class CollectionItemInfo {}
}
