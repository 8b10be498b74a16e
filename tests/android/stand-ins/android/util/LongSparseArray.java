package android.util;

import java.util.List;
import java.util.TreeMap;

/** A map in the order of its keys. */
public class LongSparseArray<V> {
  private final TreeMap<Long, V> entries = new TreeMap<>();

  public void put(long key, V value) { entries.put(key, value); }
  public V get(long key) { return entries.get(key); }
  public long keyAt(int index) { return List.copyOf(entries.keySet()).get(index); }
  public V valueAt(int index) { return get(keyAt(index)); }
  public int size() { return entries.size(); }
}
