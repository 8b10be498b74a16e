package android.text;

public class TextUtils {
  public static boolean isEmpty(CharSequence text) { return text == null || text.length() == 0; }
  public static String join(CharSequence separator, Iterable<String> parts) { return String.join(separator, parts); }
}
