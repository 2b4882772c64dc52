import { formatPercent } from "../format.js";
import type { Rebalance, Rebalances } from "../html/page.js";
import { button, choice, element, Track } from "./dom.js";
import { type Cell, drawGrid, drawTable } from "./table.js";
import { css, swatch } from "./theme.js";

/** In basis points, so that a pull of next to nothing does not fill the track. */
const LEAST_REACH = 10;

const percent = (points: number): string => formatPercent(points / 10_000, 2);
const signed = (points: number): string => (points > 0 ? `+${percent(points)}` : percent(points));

/** What the assets can be sorted by, largest first. */
const ORDERS: Record<string, (rebalance: Rebalance, asset: number) => number> = {
  "Largest weight": ({ weights }, i) => Math.abs(weights[i]),
  "Largest tilt": ({ weights, marketWeights }, i) => Math.abs(weights[i] - marketWeights[i]),
  "Largest pull": ({ prior, posterior }, i) => Math.abs(posterior[i] - prior[i]),
};

/** An asset's distance from its prior: nothing at first, and then after each alpha's pull in turn. */
function accumulatePulls({ pulls }: Rebalance, asset: number): number[] {
  const stops = [0];
  for (const { shift } of pulls) stops.push(stops[stops.length - 1] + shift[asset]);
  return stops;
}

/** The place of the rebalance whose weights were furthest from the market's. */
function mostTilted(rebalances: readonly Rebalance[]): number {
  const tilts = rebalances.map(({ weights, marketWeights }) =>
    weights.reduce((total, weight, i) => total + Math.abs(weight - marketWeights[i]), 0),
  );
  return tilts.indexOf(Math.max(...tilts));
}

function assetRows(rebalance: Rebalance, symbols: readonly string[]): (asset: number) => Cell[] {
  const { prior, posterior, weights, marketWeights, pulls } = rebalance;
  const returns = new Track([
    -LEAST_REACH,
    LEAST_REACH,
    ...symbols.flatMap((_, asset) => accumulatePulls(rebalance, asset)),
  ]);
  const shares = new Track([0, ...weights, ...marketWeights]);
  return (asset) => {
    const stops = accumulatePulls(rebalance, asset);
    const steps = pulls.map(({ colour }, step) => {
      const span = returns.span(stops[step], stops[step + 1], css(colour));
      span.style.top = `${(100 * step) / pulls.length}%`;
      span.style.height = `${100 / pulls.length}%`;
      return span;
    });
    const ends = [returns.mark("rule", 0), returns.mark("dot", stops[pulls.length])];
    const weight = [shares.span(0, weights[asset], "var(--grey)"), shares.mark("rule", marketWeights[asset])];
    return [
      symbols[asset],
      percent(prior[asset]),
      ...pulls.map(({ shift }) => signed(shift[asset])),
      element("b", "", percent(posterior[asset])),
      element("div", "track wide", ...steps, ...ends),
      percent(marketWeights[asset]),
      element("b", "", percent(weights[asset])),
      element("div", "track", ...weight),
    ];
  };
}

function assetHeader({ pulls }: Rebalance): Cell[] {
  const key = (...parts: Cell[]): Cell => element("span", "key", ...parts);
  return [
    "Symbol",
    "Prior",
    ...pulls.map(({ name, colour }) => element("span", "", swatch(css(colour)), name)),
    "Posterior",
    key(element("i", "rule"), "prior", element("i", "dot"), "posterior"),
    "Market",
    "Weight",
    key(element("i", "rule"), "market", swatch("var(--grey)"), "weight"),
  ];
}

export function drawRebalances({ rebalances, symbols, universes, recordHeader }: Rebalances): HTMLElement {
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
  const jump = button("Most tilted", () => show(mostTilted(rebalances)));
  const view = element("div", "rebalance");
  const filter = { text: "" };
  let [sizeOf] = Object.values(ORDERS);

  function show(index: number): void {
    dates.selectedIndex = slider.valueAsNumber = index;
    earlier.disabled = index === 0;
    later.disabled = index === last;
    const rebalance = rebalances[index];
    const names = universes[rebalance.universe].map((place) => symbols[place]);
    const order = [...names.keys()].sort((a, b) => sizeOf(rebalance, b) - sizeOf(rebalance, a));
    const rowOf = assetRows(rebalance, names);
    const colours = rebalance.pulls.map(({ colour }) => colour);
    view.replaceChildren(
      colours.length > 0
        ? drawTable({ kind: "table", header: recordHeader, rows: rebalance.records, colours, textColumns: 2 })
        : element("p", "caption", "No alpha had given a view."),
      drawGrid({
        header: assetHeader(rebalance),
        textColumns: 1,
        keys: order.map((asset) => names[asset]),
        rowAt: (row) => rowOf(order[row]),
        filter,
      }),
    );
  }

  const orders = choice(Object.keys(ORDERS), (index) => {
    sizeOf = Object.values(ORDERS)[index];
    show(dates.selectedIndex);
  });
  dates.addEventListener("change", () => show(dates.selectedIndex));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  show(last);
  return element("div", "", element("div", "picker", earlier, dates, later, jump, slider, orders), view);
}
