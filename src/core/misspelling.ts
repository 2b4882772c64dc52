import { distance } from "fastest-levenshtein";

/** The name that `given` was probably meant to be: one that is a letter or two away, or that starts with it. */
export function intendedName(given: string, names: readonly string[]): string | undefined {
  const typed = given.toLowerCase();
  return names.find((name) => {
    const meant = name.toLowerCase();
    return (
      (typed.length >= 7 && meant.startsWith(typed)) || distance(typed, meant) <= (meant.length > 7 ? 2 : 1)
    );
  });
}
