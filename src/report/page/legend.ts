import { formatDay } from "../../data/day.js";
import type { Plot } from "../html/page.js";
import { element } from "./dom.js";
import { colourOf } from "./layers.js";
import { swatch } from "./theme.js";
import { formatterFor, known } from "./units.js";

export interface Legend {
  readonly node: HTMLElement;
  /** Shows the values at a place in the plot's `x`. */
  readonly read: (index: number) => void;
}

function placeName({ x, xUnit, style }: Plot, index: number): string {
  if (xUnit === "day") return formatDay(x[index]);
  if (xUnit === "bar") return `${x[index]} bars ahead`;
  const ends = x.slice(index, index + (style === "histogram" ? 2 : 1));
  return ends.map(formatterFor(xUnit, x)).join(" to ");
}

/** Names, colours and the values under the cursor. In a plot of lines, a click hides or shows one. */
export function createLegend(plot: Plot, onToggle: (source: number, show: boolean) => void): Legend {
  const canHide = plot.style === "lines" || plot.style === "area";
  const extremes = plot.series.map(({ values }) => {
    const numbers = known(values);
    return [Math.min, Math.max].map((pick) => numbers.reduce((a, b) => pick(a, b), 0));
  });
  const shared = formatterFor(
    plot.unit,
    plot.series.flatMap(({ values }) => values),
  );
  const place = element("span", "place");
  const entries = plot.series.map(({ name, values }, source) => {
    const format = plot.style === "regimes" && source > 0 ? formatterFor("percent", [1]) : shared;
    const value = element("b");
    // Room for the longest value keeps the legend still under a moving cursor.
    value.style.minWidth = `${Math.max(...extremes[source].map((end) => format(end).length))}ch`;
    const node = element(canHide ? "button" : "span", "entry", swatch(colourOf(plot, source)), name, value);
    if (canHide) {
      node.ariaPressed = "true";
      node.addEventListener("click", () => {
        const show = node.ariaPressed === "false";
        node.ariaPressed = String(show);
        onToggle(source, show);
      });
    }
    return { node, value, textAt: (index: number): string => format(values[index]) };
  });
  return {
    node: element("div", "legend", place, ...entries.map(({ node }) => node)),
    read(index: number): void {
      place.textContent = placeName(plot, index);
      for (const { value, textAt } of entries) value.textContent = textAt(index);
    },
  };
}
