/** Adds a value to the list that is kept under a key. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** The key's place in the order of first appearance. */
export function assignPlace<Key>(places: Map<Key, number>, key: Key): number {
  const place = places.get(key) ?? places.size;
  places.set(key, place);
  return place;
}

/** A short list of names, for an error message. */
export function listNames(names: readonly string[], shown = 12): string {
  if (names.length === 0) return "none";
  return names.slice(0, shown).join(", ") + (names.length > shown ? ` and ${names.length - shown} more` : "");
}

export function isSameList<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
