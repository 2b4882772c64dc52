import { formatDay } from "../../data/day.js";
import { counted } from "../format.js";
import type { Plot } from "../html/page.js";
import { element, Track } from "./dom.js";
import { seriesColour } from "./layers.js";
import { swatch } from "./theme.js";
import { formatterFor, known } from "./units.js";

const CAN_HIDE: readonly Plot["style"][] = ["lines", "area", "stack"];

function placeName({ x, xUnit, style }: Plot, index: number): string {
  if (xUnit === "day") return formatDay(x[index]);
  if (xUnit === "bar") return `${counted(x[index], "bar")} ahead`;
  const ends = x.slice(index, index + (style === "histogram" ? 2 : 1));
  return ends.map(formatterFor(xUnit, x)).join(" to ");
}

/** A plot's names and colours, with the values at one place. A click on a name hides or shows its series. */
export class Legend {
  readonly node: HTMLElement;
  readonly hidden = new Set<number>();
  /** The place in the plot's `x` that is shown. */
  place = 0;
  readonly #plot: Plot;
  readonly #date = element("span", "place");
  readonly #readers: ((index: number) => void)[] = [];

  constructor(plot: Plot, onToggle: () => void, onPoint: (source?: number) => void) {
    this.#plot = plot;
    const shared = formatterFor(
      plot.unit,
      plot.series.flatMap(({ values }) => values),
    );
    const canHide = CAN_HIDE.includes(plot.style) && plot.series.length > 1;
    const entries = plot.series.map(({ name, values }, source) => {
      const format = plot.style === "regimes" && source > 0 ? formatterFor("percent", [1]) : shared;
      const value = element("b");
      // Room for the longest value keeps the legend still under a moving cursor.
      const { low, high } = new Track([0, ...known(values)]);
      value.style.minWidth = `${Math.max(format(low).length, format(high).length)}ch`;
      this.#readers.push((index) => value.replaceChildren(format(values[index])));
      const entry = element(
        canHide ? "button" : "span",
        "entry",
        swatch(seriesColour(plot, source)),
        name,
        value,
      );
      if (!canHide) return entry;
      entry.ariaPressed = "true";
      entry.addEventListener("click", () => {
        if (!this.hidden.delete(source)) this.hidden.add(source);
        entry.ariaPressed = String(!this.hidden.has(source));
        onToggle();
      });
      entry.addEventListener("mouseenter", () => onPoint(source));
      entry.addEventListener("mouseleave", () => onPoint());
      return entry;
    });
    this.node = element("div", "legend", this.#date, ...entries);
  }

  /** A histogram's last edge counts as its last bin. */
  read(place: number): void {
    const index = this.#plot.style === "histogram" ? Math.min(place, this.#plot.x.length - 2) : place;
    this.place = index;
    this.#date.textContent = placeName(this.#plot, index);
    for (const reader of this.#readers) reader(index);
  }
}
