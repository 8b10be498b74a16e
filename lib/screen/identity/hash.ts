/** Extends a 53-bit hash by a text or another hash, which keeps keys small however much they stand for. */
export function mix(seed: number, part: string | number): number {
  let low = seed >>> 0 ^ 0x811c9dc5;
  let high = Math.floor(seed / 2 ** 32) ^ 0x27d4eb2f;
  const isText = typeof part === "string";
  const length = isText ? part.length : 2;
  for (let i = 0; i <= length; i++) {
    const unit = i === length
      ? 0x10000
      : isText
      ? part.charCodeAt(i)
      : i === 0
      ? part >>> 0
      : Math.floor(part / 2 ** 32);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    high = Math.imul(high ^ unit ^ low >>> 15, 0x85ebca6b);
    low ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
