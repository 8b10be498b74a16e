package android.os;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

public class Bundle {
  private final Map<String, Object> values = new HashMap<>();

  public void putCharSequence(String key, CharSequence value) { values.put(key, value); }
  public void putFloat(String key, float value) { values.put(key, value); }
  public Object get(String key) { return values.get(key); }
  public String getString(String key) { return (String) values.get(key); }
  public Set<String> keySet() { return values.keySet(); }
}
