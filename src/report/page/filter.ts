/** What a filter can see of a table. Only the first `textColumns` are searched for a bare word. */
interface Searchable {
  readonly headings: readonly string[];
  readonly textColumns: number;
}

const PART_OF_DATE = /^\d{4}(-\d\d){0,2}$/;

/** A word matches a whole cell, in any letter case. A year or a month matches the dates in it too. */
function isMatch(cell: string, word: string): boolean {
  const text = cell.toLowerCase();
  return text === word || (PART_OF_DATE.test(word) && /^\d{4}-/.test(text) && text.includes(word));
}

export function splitWords(query: string): string[] {
  return query
    .toLowerCase()
    .replace(/\s*=\s*/g, "=")
    .split(/,?\s+/)
    .filter(Boolean);
}

/** A test of a row's cells. The query is one value, which may have spaces, or several that must all match. */
export function parseFilter(
  query: string,
  { headings, textColumns }: Searchable,
): (cells: readonly string[]) => boolean {
  const names = headings.map((heading) => heading.toLowerCase());
  const toTest = (term: string): ((cells: readonly string[]) => boolean) => {
    const column = names.findIndex((name) => term.startsWith(`${name}=`));
    if (column >= 0) return (cells) => isMatch(cells[column], term.slice(names[column].length + 1));
    return (cells) => cells.slice(0, textColumns).some((cell) => isMatch(cell, term));
  };
  const words = splitWords(query);
  const [whole, each] = [toTest(words.join(" ")), words.map(toTest)];
  return (cells) => each.every((test) => test(cells)) || whole(cells);
}
