package android.os;

/** The server posts only its own shutdown, which here is the end of the process. */
public record Handler(Looper looper) {
  public boolean postDelayed(Runnable task, long delay) { return true; }
}
