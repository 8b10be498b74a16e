package android.util;

import java.util.LinkedHashMap;
import java.util.Map;

public class LruCache<K, V> {
  private final Map<K, V> oldestFirst = new LinkedHashMap<>(16, 0.75f, true);
  private final int capacity;

  public LruCache(int capacity) { this.capacity = capacity; }

  public V get(K key) { return oldestFirst.get(key); }

  public V put(K key, V value) {
    V replaced = oldestFirst.put(key, value);
    if (oldestFirst.size() > capacity) oldestFirst.remove(oldestFirst.keySet().iterator().next());
    return replaced;
  }
}
