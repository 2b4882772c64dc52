import { formatNumber } from "../format.js";
import type { Table } from "../html/page.js";
import { button, element, NARROW, onEvent } from "./dom.js";
import { parseFilter } from "./filter.js";
import { linked } from "./links.js";
import { sortPlaces } from "./sorting.js";
import { hasRecord } from "./symbols.js";
import { css, swatch } from "./theme.js";

export type Cell = string | Node;

const PAGE_ROWS = 12;
const MOST_UNPAGED_ROWS = 20;
const ARIA_SORT = ["descending", null, "ascending"];

interface Rows {
  /** What each row is sorted and filtered by. */
  readonly texts: readonly (readonly string[])[];
  /** A `td` among them is used as it is. */
  readonly cellsAt: (row: number) => readonly Cell[];
}

/** What the reader has chosen. */
export interface GridState {
  query: string;
  sort?: { readonly heading: string; readonly direction: number };
}

interface Grid extends Rows {
  readonly header: readonly Cell[];
  readonly textColumns: number;
  readonly deciding?: readonly string[];
  readonly className?: string;
  readonly isPaged?: boolean;
  /** Kept up to date, for the next table in its place. */
  readonly state?: GridState;
  /** Other rows to search, for a query that the page's own rows cannot answer in full. */
  readonly lookUp?: (query: string) => Rows | undefined;
}

function textOf(cell: Cell): string {
  return typeof cell === "string" ? cell : (cell.textContent ?? "");
}

/** Every table sorts. A long one gets a filter and pages, and only the rows in view are built. */
class GridView {
  readonly node: HTMLElement;
  readonly #grid: Grid;
  readonly #state: GridState;
  readonly #headings: readonly string[];
  readonly #heads: readonly HTMLElement[];
  readonly #headRow = element("tr");
  readonly #body = element("tbody");
  readonly #status = element("span", "caption");
  readonly #back = button("Previous", () => this.#show(this.#first - PAGE_ROWS));
  readonly #next = button("Next", () => this.#show(this.#first + PAGE_ROWS));
  readonly #isPaged: boolean;
  #first = 0;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#state = grid.state ?? { query: "" };
    this.#headings = grid.header.map(textOf);
    this.#heads = grid.header.map((cell, column) => this.#head(cell, column));
    this.#isPaged = grid.isPaged ?? grid.texts.length > MOST_UNPAGED_ROWS;
    const table = element("table", grid.className, element("thead", "", this.#headRow), this.#body);
    this.node = element("div", "", element("div", "scroll", table), this.#isPaged && this.#pager());
    const arrange = (): void => {
      this.#headRow.replaceChildren(...this.#columns().map((column) => this.#heads[column]));
      this.#show(this.#first);
    };
    onEvent(NARROW, "change", this.node, arrange);
    arrange();
  }

  /** On a narrow screen, the deciding columns follow the first. */
  #columns(): number[] {
    const { deciding = [] } = this.#grid;
    const first = NARROW.matches ? deciding.map((heading) => this.#headings.lastIndexOf(heading)) : [];
    return [...new Set([0, ...first.filter((column) => column > 0), ...this.#headings.keys()])];
  }

  /** Figures sort largest first and text from A, then the other way, then as they came. */
  #head(cell: Cell, column: number): HTMLElement {
    const heading = this.#headings[column];
    const isText = column < this.#grid.textColumns;
    const control = element("button", "sort", cell);
    control.addEventListener("click", () => {
      const { sort } = this.#state;
      const first = isText ? 1 : -1;
      const direction = sort?.heading === heading ? -sort.direction : first;
      this.#state.sort =
        sort?.heading === heading && direction === first ? undefined : { heading, direction };
      this.#show(0);
    });
    const canSort = heading !== "" && this.#grid.texts.some((cells) => cells[column]);
    return element("th", isText ? "text" : "", canSort ? control : cell);
  }

  #pager(): HTMLElement {
    const search = Object.assign(element("input"), {
      type: "search",
      placeholder: "Filter",
      ariaLabel: "Filter",
      title: "A whole value, such as a symbol, or name=value for one column",
      value: this.#state.query,
    });
    search.addEventListener("input", () => {
      this.#state.query = search.value;
      this.#show(0);
    });
    return element("div", "pager", search, this.#status, this.#back, this.#next);
  }

  #show(first: number): void {
    const { sort } = this.#state;
    const query = this.#isPaged ? this.#state.query : "";
    const { textColumns, lookUp } = this.#grid;
    const { texts, cellsAt } = lookUp?.(query) ?? this.#grid;
    const sorted = sort ? this.#headings.lastIndexOf(sort.heading) : -1;
    const direction = sort?.direction ?? 0;
    const order =
      sorted < 0
        ? [...texts.keys()]
        : sortPlaces(
            texts.map((cells) => cells[sorted] ?? ""),
            direction,
          );
    const isWanted = parseFilter(query, { headings: this.#headings, textColumns });
    const matches = order.filter((row) => isWanted(texts[row]));
    const end = this.#isPaged ? Math.min(first + PAGE_ROWS, matches.length) : matches.length;
    this.#first = first;
    this.#body.replaceChildren(...matches.slice(first, end).map((row) => this.#row(cellsAt(row))));
    for (const [column, head] of this.#heads.entries())
      head.ariaSort = column === sorted ? ARIA_SORT[direction + 1] : null;
    this.#status.textContent =
      end > 0
        ? `${first + 1} to ${end} of ${formatNumber(matches.length, 0)}`
        : "No rows match. Type a whole value.";
    this.#back.disabled = first === 0;
    this.#next.disabled = end === matches.length;
  }

  /** A click anywhere on a row that has one link follows it. */
  #row(cells: readonly Cell[]): HTMLElement {
    const row = element("tr");
    for (const column of this.#columns()) {
      const cell = cells[column];
      const className = column < this.#grid.textColumns ? "text" : "";
      row.append(cell instanceof HTMLTableCellElement ? cell : element("td", className, cell));
    }
    // On a narrow screen, a range of dates takes two lines.
    if (/\d to \d{4}-/.test(row.cells[0].textContent ?? "")) row.cells[0].classList.add("range");
    const [link, another] = row.querySelectorAll("button");
    if (!link || another) return row;
    row.className = "opens";
    row.addEventListener("click", ({ target }) => {
      if (!link.contains(target as Node) && getSelection()?.isCollapsed) link.click();
    });
    return row;
  }
}

export function drawGrid(grid: Grid): HTMLElement {
  return new GridView(grid).node;
}

export function symbolLink(symbol: string): HTMLElement {
  return linked(hasRecord(symbol) ? { symbol } : undefined, symbol);
}

export function tableRows({ rows, colours, links, symbolColumn }: Table): Rows {
  return {
    texts: rows,
    cellsAt: (row) =>
      rows[row].map((text, column) =>
        column === symbolColumn
          ? symbolLink(text)
          : column === 0
            ? linked(links?.[row], colours && swatch(css(colours[row])), text)
            : text,
      ),
  };
}

export function drawTable(table: Table, lookUp?: Grid["lookUp"]): HTMLElement {
  const { header, deciding, textColumns = 1 } = table;
  return drawGrid({ header, deciding, textColumns, lookUp, ...tableRows(table) });
}
