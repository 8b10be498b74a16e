interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Returns the value under `key`. If there is none yet, computes it with `make` and stores it. */
export function cached<Key, Value>(store: Store<Key, Value>, key: Key, make: (key: Key) => NoInfer<Value>): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known!;
  const made = make(key);
  store.set(key, made);
  return made;
}

/** Returns a function that runs `make` on its first call, and returns the same result on later calls. */
export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => made ??= make();
}

/** Binary search: the index of the first item for which `isPast` is true, or the list's length if there is none. */
export function firstWhere<Item>(sorted: Item[], isPast: (item: Item) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(sorted[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Keeps the first item with each key. This takes quadratic time, so use it for short lists only. */
export function uniqueBy<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  const keys = items.map(keyOf);
  return items.filter((_, i) => keys.indexOf(keys[i]) === i);
}

/** Bounds a map or a set: removes the entries that were added first, until at most `max` are left. */
export function keepNewest<Key>(entries: Map<Key, unknown> | Set<Key>, max: number): void {
  while (entries.size > max) entries.delete(entries.keys().next().value!);
}
