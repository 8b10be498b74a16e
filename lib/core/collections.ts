interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under `key`, which is made and kept if there is none yet. */
export function cached<Key, Value>(store: Store<Key, Value>, key: Key, make: (key: Key) => NoInfer<Value>): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known!;
  const made = make(key);
  store.set(key, made);
  return made;
}

/** Runs `make` at the first call, and gives every call that result. */
export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => made ??= make();
}

/** The first place in a sorted list at which `isPast` holds, or else its length. */
export function firstWhere<Item>(sorted: Item[], isPast: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(sorted[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first item with each key. For short lists. */
export function uniqueBy<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  const keys = items.map(keyOf);
  return items.filter((_, i) => keys.indexOf(keys[i]) === i);
}
