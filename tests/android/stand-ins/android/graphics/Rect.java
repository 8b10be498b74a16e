package android.graphics;

public class Rect {
  public int left;
  public int top;
  public int right;
  public int bottom;

  public Rect() {}
  public Rect(int left, int top, int right, int bottom) { set(left, top, right, bottom); }

  public void set(Rect other) { set(other.left, other.top, other.right, other.bottom); }

  private void set(int left, int top, int right, int bottom) {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
  }

  /** Leaves this rectangle as it is when the two do not overlap. */
  public boolean setIntersect(Rect a, Rect b) {
    if (a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom) return false;
    set(Math.max(a.left, b.left), Math.max(a.top, b.top), Math.min(a.right, b.right), Math.min(a.bottom, b.bottom));
    return true;
  }

  public boolean intersect(Rect other) { return setIntersect(this, other); }
  public boolean contains(int x, int y) { return x >= left && x < right && y >= top && y < bottom; }
  public int width() { return right - left; }
  public int height() { return bottom - top; }
  public int centerX() { return (left + right) >> 1; }
  public int centerY() { return (top + bottom) >> 1; }
  public String toShortString() { return "[" + left + "," + top + "][" + right + "," + bottom + "]"; }
}
