/** The value that a cache has for a key. It is made, and kept there, the first time that it is asked for. */
export function remember<Key extends object, Value extends object | string>(
  cache: WeakMap<Key, Value>,
  key: Key,
  make: (key: Key) => Value,
): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = make(key);
  cache.set(key, value);
  return value;
}
