import type { HeatMap } from "../html/page.js";
import { element, NARROW, Track } from "./dom.js";
import { markedFigure } from "./figures.js";
import { drawGrid } from "./table.js";
import { COOL, tint, WARM } from "./theme.js";
import { formatterFor, known } from "./units.js";

/** Stronger colours would drown the figures written on them. */
const STRONGEST_TINT = 62;
const KEY_STEPS = 9;
const MOST_NARROW_COLUMNS = 5;

/** A map that is too wide for a phone, and would fit on its side, is turned. */
function fitted(map: HeatMap): HeatMap {
  const { rows, columns, values, marks, corner } = map;
  const fitsTurned = columns.length > MOST_NARROW_COLUMNS && rows.length <= MOST_NARROW_COLUMNS;
  if (!NARROW.matches || !fitsTurned) return map;
  const turn = <Item>(cells: readonly ArrayLike<Item>[]): Item[][] =>
    columns.map((_, column) => cells.map((row) => row[column]));
  const turned = { rows: columns, columns: rows, values: turn(values), marks: marks && turn(marks) };
  return { ...map, ...turned, corner: corner && [corner[1], corner[0]] };
}

export function drawHeatMap(map: HeatMap): HTMLElement {
  const { rows, columns, values, marks, centre, better, unit, corner } = fitted(map);
  const format = formatterFor(unit, values.flat());
  const { low, high } = new Track(known(values.flat()));
  const origin = centre ?? low;
  const reach = Math.max(high - origin, origin - low) || 1;
  const paint = <Node extends HTMLElement>(node: Node, value: number | null): Node => {
    if (typeof value !== "number") return node;
    const strength = STRONGEST_TINT * (Math.abs(value - origin) / reach) ** 0.75;
    node.style.background = tint((value - origin) * (better ?? 1) < 0 ? WARM : COOL, strength);
    return node;
  };
  const cell = (row: number, column: number): HTMLElement => {
    const value = values[row]?.[column];
    const node = element("td", "", markedFigure(format(value), marks?.[row][column]));
    node.style.width = `${100 / columns.length}%`;
    return paint(Object.assign(node, { title: `${rows[row]}, ${columns[column]}` }), value);
  };
  const grid = drawGrid({
    className: "heat",
    header: [corner ? `${corner[0]} ↓  ${corner[1]} →` : "", ...columns],
    textColumns: 1,
    isPaged: false,
    texts: rows.map((name, row) => [name, ...columns.map((_, column) => format(values[row]?.[column]))]),
    cellsAt: (row) => [element("th", "text", rows[row]), ...columns.map((_, column) => cell(row, column))],
  });
  if (!(high > low)) return grid;
  const shades = Array.from({ length: KEY_STEPS }, (_, step) =>
    paint(element("i"), low + (step * (high - low)) / (KEY_STEPS - 1)),
  );
  const meaning = (side: number): string => (better ? (side === better ? " (better)" : " (worse)") : "");
  const ends = [format(low) + meaning(-1), format(high) + meaning(1)];
  return element("div", "", grid, element("p", "scale", ends[0], element("span", "", ...shades), ends[1]));
}
