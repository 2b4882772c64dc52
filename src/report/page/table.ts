import { formatNumber } from "../format.js";
import type { Table } from "../html/page.js";
import { button, element } from "./dom.js";
import { css, swatch } from "./theme.js";

export type Cell = string | Node;

const PAGE_ROWS = 15;
const MOST_UNPAGED_ROWS = 20;

export interface Grid {
  readonly header: readonly Cell[];
  readonly textColumns: number;
  /** For each row, the text that the filter searches. */
  readonly keys: readonly string[];
  readonly rowAt: (index: number) => readonly Cell[];
  /** What the filter holds to begin with, kept up to date for the next table in its place. */
  readonly filter?: { text: string };
}

/** A long table gets a filter and pages, and only the rows in view are built. */
export function drawGrid({ header, textColumns, keys, rowAt, filter = { text: "" } }: Grid): HTMLElement {
  const row = (tag: "th" | "td", cells: readonly Cell[]): HTMLElement =>
    element("tr", "", ...cells.map((cell, column) => element(tag, column < textColumns ? "text" : "", cell)));
  const body = element("tbody");
  const table = element("div", "scroll", element("table", "", element("thead", "", row("th", header)), body));
  const show = (indices: readonly number[]): void =>
    body.replaceChildren(...indices.map((index) => row("td", rowAt(index))));
  if (keys.length <= MOST_UNPAGED_ROWS) {
    show([...keys.keys()]);
    return table;
  }
  let start = 0;
  const search = Object.assign(element("input"), {
    type: "search",
    placeholder: "Filter",
    ariaLabel: "Filter",
    value: filter.text,
  });
  const status = element("span", "caption");
  const back = button("Previous", () => turnTo(start - PAGE_ROWS));
  const next = button("Next", () => turnTo(start + PAGE_ROWS));
  function turnTo(first: number): void {
    filter.text = search.value;
    const wanted = search.value.trim().toLowerCase();
    const matches = [...keys.keys()].filter((index) => keys[index].toLowerCase().includes(wanted));
    const end = Math.min(first + PAGE_ROWS, matches.length);
    start = first;
    show(matches.slice(first, end));
    status.textContent =
      end > 0 ? `${first + 1} to ${end} of ${formatNumber(matches.length, 0)}` : "No rows match";
    back.disabled = first === 0;
    next.disabled = end === matches.length;
  }
  search.addEventListener("input", () => turnTo(0));
  turnTo(0);
  return element("div", "", table, element("div", "pager", search, status, back, next));
}

export function drawTable({ header, rows, colours, textColumns = 1 }: Table): HTMLElement {
  return drawGrid({
    header,
    textColumns,
    keys: rows.map((cells) => cells.join(" ")),
    rowAt(index: number): readonly Cell[] {
      const [name, ...rest] = rows[index];
      return colours ? [element("span", "", swatch(css(colours[index])), name), ...rest] : rows[index];
    },
  });
}
