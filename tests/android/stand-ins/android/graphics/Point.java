package android.graphics;

public class Point {
  public int x;
  public int y;

  public Point() {}
  public Point(Point other) { this(other.x, other.y); }
  public Point(int x, int y) { offset(x, y); }

  public void offset(int dx, int dy) {
    x += dx;
    y += dy;
  }
}
