import { formatDay } from "../../data/day.js";
import { formatNumber } from "../format.js";
import type { Bars, HeatMap, Ranges } from "../html/page.js";
import { element, Track } from "./dom.js";
import { COOL, css, tint, WARM } from "./theme.js";
import { formatterFor, known } from "./units.js";

/** Stronger colours would drown the figures written on them. */
const STRONGEST_TINT = 62;

export function drawBars({ labels, values, unit }: Bars): HTMLElement {
  const track = new Track([0, ...known(values)]);
  const format = formatterFor(unit, values);
  const cells = labels.flatMap((label, i) => {
    const value = values[i] ?? 0;
    const bar = track.span(0, value, value < 0 ? WARM : COOL);
    return [element("span", "", label), element("div", "track", bar), element("b", "", format(values[i]))];
  });
  return element("div", "bars", ...cells);
}

export function drawHeatMap({ rows, columns, values, centre, unit, corner = "" }: HeatMap): HTMLElement {
  const format = formatterFor(unit, values.flat());
  const { low, high } = new Track(known(values.flat()));
  const origin = centre ?? low;
  const reach = Math.max(high - origin, origin - low) || 1;
  const cell = (value: number | null, title: string): HTMLElement => {
    const node = Object.assign(element("td", "", format(value)), { title });
    if (typeof value !== "number") return node;
    const strength = STRONGEST_TINT * (Math.abs(value - origin) / reach) ** 0.75;
    node.style.background = tint(value < origin ? WARM : COOL, strength);
    return node;
  };
  const heading = (name: string): HTMLElement => {
    const node = element("th", "", name);
    node.style.width = `${100 / columns.length}%`;
    return node;
  };
  const head = element("tr", "", element("th", "text", corner), ...columns.map(heading));
  const body = rows.map((name, row) => {
    const cells = columns.map((column, i) => cell(values[row]?.[i], `${name}, ${column}`));
    return element("tr", "", element("th", "text", name), ...cells);
  });
  return element(
    "div",
    "scroll",
    element("table", "heat", element("thead", "", head), element("tbody", "", ...body)),
  );
}

export function drawRanges({ rows, axis }: Ranges): HTMLElement {
  const ends = rows.flatMap(({ spans, point }) => [
    ...spans.flatMap(({ from, to }) => [from, to]),
    ...known([point ?? null]),
  ]);
  const isTime = axis === "day";
  const track = new Track(isTime ? ends : [0, ...ends]);
  const format = isTime ? formatDay : formatNumber;
  const cells = rows.flatMap(({ label, text, spans, point }) => [
    element("b", "", label),
    element(
      "div",
      "track",
      ...spans.map(({ from, to, colour }) =>
        Object.assign(track.span(from, to, tint(css(colour), 60)), {
          title: `${format(from)} to ${format(to)}`,
        }),
      ),
      !isTime && track.mark("rule", 0),
      point !== undefined && track.mark("dot", point),
    ),
    element("span", "", text),
  ]);
  const ticks = isTime
    ? [
        track.mark("tick first", track.low, format(track.low)),
        track.mark("tick last", track.high, format(track.high)),
      ]
    : [track.mark("tick", 0, "0")];
  return element("div", "ranges", ...cells, element("span"), element("div", "track", ...ticks));
}
