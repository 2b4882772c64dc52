import type { Rebalance, Rebalances } from "../html/page.js";
import { unpack } from "./data.js";
import { button, choice, element } from "./dom.js";
import {
  DECOMPOSITIONS,
  type Decomposition,
  decompositionHeader,
  decompositionRows,
  decompositionTexts,
} from "./rebalance-rows.js";
import { drawGrid, drawTable, type GridState } from "./table.js";

/** The assets that moved furthest come first. */
function drawDecomposition(
  decomposition: Decomposition,
  symbols: readonly string[],
  state: GridState,
): HTMLElement {
  const { start, end } = decomposition;
  const distance = (asset: number): number => Math.abs(end[asset] - start[asset]);
  const order = [...symbols.keys()].sort((a, b) => distance(b) - distance(a) || end[b] - end[a]);
  const cellsOf = decompositionRows(decomposition, symbols);
  return drawGrid({
    header: decompositionHeader(decomposition),
    textColumns: 1,
    deciding: [decomposition.endName],
    texts: order.map((asset) => [symbols[asset], ...decompositionTexts(decomposition, asset)]),
    cellsAt: (row) => cellsOf(order[row]),
    state,
  });
}

export function drawRebalances({
  rebalances,
  symbols,
  universes,
  recordHeader,
  mostTilted,
}: Rebalances): HTMLElement {
  const last = rebalances.length - 1;
  const dates = Object.assign(element("select"), { ariaLabel: "Rebalance" });
  dates.append(...rebalances.map(({ date }) => new Option(date)));
  const slider = Object.assign(element("input"), {
    type: "range",
    max: String(last),
    ariaLabel: "Move through the rebalances",
  });
  const earlier = button("Earlier", () => show(dates.selectedIndex - 1));
  const later = button("Later", () => show(dates.selectedIndex + 1));
  const jump = button("Most tilted", () => show(mostTilted));
  const view = element("div", "rebalance");
  const state: GridState = { query: "" };
  let tab = 0;

  function draw(rebalance: Rebalance, names: readonly string[]): HTMLElement[] {
    const { records: rows, shifts, notes } = rebalance;
    const decompose = Object.values(DECOMPOSITIONS)[tab];
    if (decompose)
      return [
        drawDecomposition(decompose(rebalance), names, state),
        ...notes.map((note) => element("p", "caption", note)),
      ];
    if (rows.length === 0) return [element("p", "caption", "The strategy has no alpha.")];
    const colours = shifts.map(({ colour }) => colour);
    return [
      drawTable({
        kind: "table",
        header: recordHeader,
        rows,
        colours,
        textColumns: 2,
        deciding: ["Confidence", "P(skill)"],
      }),
    ];
  }

  function show(index: number): void {
    dates.selectedIndex = slider.valueAsNumber = index;
    earlier.disabled = index === 0;
    later.disabled = index === last;
    const { universe, packed } = rebalances[index];
    view.replaceChildren(
      ...draw(
        unpack(packed),
        universes[universe].map((place) => symbols[place]),
      ),
    );
  }

  const tabs = choice([...Object.keys(DECOMPOSITIONS), "Records"], (index) => {
    tab = index;
    show(dates.selectedIndex);
  });
  dates.addEventListener("change", () => show(dates.selectedIndex));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  show(last);
  return element("div", "", element("div", "picker", earlier, dates, later, jump, slider, tabs), view);
}
