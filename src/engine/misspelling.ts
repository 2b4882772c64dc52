/** The fewest insertions, deletions and replacements that turn one text into the other. */
function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const current = [i + 1];
    for (let j = 0; j < b.length; j++) {
      current.push(Math.min(current[j] + 1, previous[j + 1] + 1, previous[j] + (a[i] === b[j] ? 0 : 1)));
    }
    previous = current;
  }
  return previous[b.length];
}

/** The name that `given` is a slip of: a letter or two away from it, or its start, as `horizon` is. */
export function intendedName(given: string, names: readonly string[]): string | undefined {
  const typed = given.toLowerCase();
  return names.find((name) => {
    const meant = name.toLowerCase();
    return (
      (typed.length >= 7 && meant.startsWith(typed)) ||
      editDistance(typed, meant) <= (meant.length > 7 ? 2 : 1)
    );
  });
}
