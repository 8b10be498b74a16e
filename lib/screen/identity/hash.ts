/** Follows each mixed value. No UTF-16 unit equals it, so "ab" then "c" hashes differently from "a" then "bc". */
const SEPARATOR = 0x10000;

/** One integer of a value: a text's UTF-16 unit, or the low (0) or high (1) half of a hash. */
function unitAt(value: string | number, index: number): number {
  if (typeof value === "string") return value.charCodeAt(index);
  return index === 0 ? value >>> 0 : Math.floor(value / 2 ** 32);
}

/** Adds a text or another hash to a 53-bit hash, so that a key is one number however much text it covers. */
export function mix(seed: number, value: string | number): number {
  let low = seed >>> 0 ^ 0x811c9dc5;
  let high = Math.floor(seed / 2 ** 32) ^ 0x27d4eb2f;
  const length = typeof value === "string" ? value.length : 2;
  for (let i = 0; i <= length; i++) {
    const unit = i === length ? SEPARATOR : unitAt(value, i);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    high = Math.imul(high ^ unit ^ low >>> 15, 0x85ebca6b);
    low ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
