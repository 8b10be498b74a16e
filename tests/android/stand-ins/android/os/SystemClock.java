package android.os;

/** A sleep moves this clock on and returns at once, so gestures keep their timing and take no time. */
public class SystemClock {
  private static long slept;

  public static long uptimeMillis() { return System.nanoTime() / 1_000_000 + slept; }
  public static void sleep(long millis) { slept += millis; }
}
