package androidx.tracing;

public class Trace {
  public static void beginSection(String label) {}
  public static void endSection() {}
}
