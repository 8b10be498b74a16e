package android.app;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.graphics.Bitmap;
import android.os.ParcelFileDescriptor;
import android.os.SystemClock;
import android.util.SparseArray;
import android.view.InputEvent;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import device.Device;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** The class through which the server reads the screen and injects input. */
public class UiAutomation {
  public interface AccessibilityEventFilter {
    boolean accept(AccessibilityEvent event);
  }

  public interface OnAccessibilityEventListener {
    void onAccessibilityEvent(AccessibilityEvent event);
  }

  /** A list's scroll position after a swipe. */
  private record Scroll(int position, int end) {}

  private final AccessibilityServiceInfo serviceInfo = new AccessibilityServiceInfo();
  private final List<AccessibilityEvent> events = new ArrayList<>();
  // The server reaches this by reflection.
  private OnAccessibilityEventListener mOnAccessibilityEventListener;
  private final List<MotionEvent> touch = new ArrayList<>();

  public AccessibilityNodeInfo getRootInActiveWindow() {
    return getWindows().get(Device.screen().activeWindow).getRoot();
  }

  public List<AccessibilityWindowInfo> getWindows() {
    return new ArrayList<>(Device.screen().windows.stream().map(AccessibilityWindowInfo::new).toList());
  }

  public SparseArray<List<AccessibilityWindowInfo>> getWindowsOnAllDisplays() {
    SparseArray<List<AccessibilityWindowInfo>> displays = new SparseArray<>();
    displays.put(0, getWindows());
    return displays;
  }

  public boolean injectInputEvent(InputEvent event, boolean sync) {
    if (event instanceof KeyEvent key && key.getAction() == KeyEvent.ACTION_UP) {
      Device.call(Object.class, "pressKey", key.getKeyCode());
    }
    if (event instanceof MotionEvent motion) follow(motion);
    return true;
  }

  private void follow(MotionEvent motion) {
    if (motion.action() == MotionEvent.ACTION_DOWN) touch.clear();
    touch.add(motion);
    if (motion.action() != MotionEvent.ACTION_UP) return;
    MotionEvent down = touch.get(0);
    double[] spreads = touch.stream().mapToDouble(MotionEvent::spread).filter(spread -> spread > 0).toArray();
    if (spreads.length > 0) {
      Device.call(Object.class, "pinch", down, spreads[spreads.length - 1] / spreads[0]);
      return;
    }
    long restedMs = touch.stream().takeWhile(down::isAt).mapToLong(still -> still.since(down)).max().orElse(0);
    Scroll scroll = Device.call(Scroll.class, "stroke", down, motion, restedMs);
    if (scroll != null) announce(AccessibilityEvent.scrolled(scroll.position, scroll.end));
  }

  public void announce(AccessibilityEvent event) {
    events.add(event);
    if (mOnAccessibilityEventListener != null) mOnAccessibilityEventListener.onAccessibilityEvent(event);
  }

  public AccessibilityEvent executeAndWaitForEvent(Runnable command, AccessibilityEventFilter filter, long timeout)
      throws TimeoutException {
    events.clear();
    command.run();
    for (AccessibilityEvent event : events) {
      if (filter.accept(event)) return event;
    }
    SystemClock.sleep(timeout);
    throw new TimeoutException();
  }

  public void waitForIdle(long quietTime, long timeout) throws TimeoutException {
    if (Device.screen().neverIdle) {
      Device.call(Object.class, "recordIdleTimeout", timeout);
      throw new TimeoutException();
    }
    SystemClock.sleep(quietTime);
  }

  public Bitmap takeScreenshot() throws IOException {
    return Bitmap.decode(Base64.getDecoder().decode(Device.call(String.class, "screenshot")));
  }

  public boolean setRotation(int rotation) {
    Device.call(Object.class, "rotate", rotation);
    return true;
  }

  public ParcelFileDescriptor executeShellCommand(String command) throws IOException {
    throw new IOException("There is no shell to run " + command);
  }

  public void setOnAccessibilityEventListener(OnAccessibilityEventListener listener) {
    mOnAccessibilityEventListener = listener;
  }

  public AccessibilityServiceInfo getServiceInfo() { return serviceInfo; }
  public void setServiceInfo(AccessibilityServiceInfo info) {}
  public boolean clearCache() { return true; }
}
