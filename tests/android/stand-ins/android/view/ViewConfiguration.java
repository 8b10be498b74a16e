package android.view;

public class ViewConfiguration {
  public static int getDoubleTapTimeout() { return 300; }
  public static int getLongPressTimeout() { return 400; }
}
