import { formatDay } from "../../data/day.js";
import { formatNumber } from "../format.js";
import type { Bars, Mark, Ranges } from "../html/page.js";
import { element, Track } from "./dom.js";
import { linked } from "./links.js";
import { COOL, css, tint, WARM } from "./theme.js";
import { formatterFor, known } from "./units.js";

/** A figure that may open its run, and may be the best, the worst, or stand for a run that failed. */
export function markedFigure(text: string, mark?: Mark | null): HTMLElement {
  const node = linked(mark?.link, mark?.flag === "failed" && text === "" ? "failed" : text);
  if (mark?.flag) node.dataset.flag = mark.flag;
  return node;
}

export function drawBars({ labels, values, marks, unit }: Bars): HTMLElement {
  const track = new Track([0, ...known(values)]);
  const format = formatterFor(unit, values);
  const cells = labels.flatMap((label, i) => {
    const value = values[i] ?? 0;
    const bar = track.span(0, value, value < 0 ? WARM : COOL);
    const figure = markedFigure(format(values[i]), marks?.[i]);
    return [element("span", "", label), element("div", "track", bar), element("b", "", figure)];
  });
  return element("div", "bars", ...cells);
}

export function drawRanges({ rows, axis }: Ranges): HTMLElement {
  const ends = rows.flatMap(({ spans, point }) => [
    ...spans.flatMap(({ from, to }) => [from, to]),
    ...known([point ?? null]),
  ]);
  const isTime = axis === "day";
  const track = new Track(isTime ? ends : [0, ...ends]);
  const format = isTime ? formatDay : formatNumber;
  const cells = rows.flatMap(({ label, text, spans, point, link }) => [
    element("b", "", linked(link, label)),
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
