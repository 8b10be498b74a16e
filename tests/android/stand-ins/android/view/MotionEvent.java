package android.view;

/** Holds the first finger's position, and the distance to a second finger. */
public class MotionEvent extends InputEvent {
  public static final int ACTION_DOWN = 0;
  public static final int ACTION_UP = 1;

  public static class PointerProperties {
    public int id;
    public int toolType;
  }

  public static class PointerCoords {
    public float x;
    public float y;
    public float pressure;
    public float size;
  }

  private int action;
  private long time;
  private float x;
  private float y;
  private double spread;

  public static MotionEvent obtain(long downTime, long time, int action, int fingers, PointerProperties[] properties,
      PointerCoords[] places, int metaState, int buttons, float xPrecision, float yPrecision, int deviceId,
      int edgeFlags, int source, int flags) {
    MotionEvent event = new MotionEvent();
    event.action = action;
    event.time = time;
    event.x = places[0].x;
    event.y = places[0].y;
    if (fingers > 1) event.spread = Math.hypot(places[1].x - event.x, places[1].y - event.y);
    return event;
  }

  public int action() { return action; }
  public double spread() { return spread; }
  public long since(MotionEvent earlier) { return time - earlier.time; }
  public boolean isAt(MotionEvent other) { return x == other.x && y == other.y; }
  public void recycle() {}
}
