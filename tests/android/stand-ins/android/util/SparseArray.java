package android.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A map in the order of its keys. */
public class SparseArray<V> {
  private final List<Integer> keys = new ArrayList<>();
  private final List<V> values = new ArrayList<>();

  public void put(int key, V value) {
    int index = indexOfKey(key);
    if (index >= 0) {
      values.set(index, value);
    } else {
      keys.add(~index, key);
      values.add(~index, value);
    }
  }

  public void clear() {
    keys.clear();
    values.clear();
  }

  @Override
  public SparseArray<V> clone() {
    SparseArray<V> copy = new SparseArray<>();
    copy.keys.addAll(keys);
    copy.values.addAll(values);
    return copy;
  }

  public int indexOfKey(int key) { return Collections.binarySearch(keys, key); }
  public boolean contains(int key) { return indexOfKey(key) >= 0; }
  public V get(int key) { return get(key, null); }
  public V get(int key, V fallback) { return contains(key) ? valueAt(indexOfKey(key)) : fallback; }
  public int keyAt(int index) { return keys.get(index); }
  public V valueAt(int index) { return values.get(index); }
  public int size() { return keys.size(); }
}
