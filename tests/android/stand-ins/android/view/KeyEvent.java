package android.view;

public class KeyEvent extends InputEvent {
  public static final int ACTION_UP = 1;

  private final int action;
  private final int code;

  public KeyEvent(long downTime, long time, int action, int code, int repeat, int metaState, int deviceId, int scanCode,
      int flags, int source) {
    this.action = action;
    this.code = code;
  }

  public int getAction() { return action; }
  public int getKeyCode() { return code; }
}
