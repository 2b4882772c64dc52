import { formatPercent } from "../format.js";
import type { Part, Rebalance } from "../html/page.js";
import { element, Track } from "./dom.js";
import { type Cell, symbolLink } from "./table.js";
import { css, swatch } from "./theme.js";

/** In basis points, so that a part of next to nothing does not fill the track. */
const LEAST_REACH = 10;

const percent = (points: number): string => formatPercent(points / 10_000, 2);
const signed = (points: number): string => (points > 0 ? `+${percent(points)}` : percent(points));

/** A figure for each asset, from where it started, through each part, to where it ended. */
export interface Decomposition {
  readonly startName: string;
  readonly start: readonly number[];
  readonly parts: readonly Part[];
  readonly endName: string;
  readonly end: readonly number[];
}

export const DECOMPOSITIONS: Readonly<Record<string, (rebalance: Rebalance) => Decomposition>> = {
  Weights: ({ marketWeights, tilts, weights }) => ({
    startName: "Market",
    start: marketWeights,
    parts: tilts,
    endName: "Weight",
    end: weights,
  }),
  "Expected returns": ({ prior, shifts, posterior }) => ({
    startName: "Prior",
    start: prior,
    parts: shifts,
    endName: "Posterior",
    end: posterior,
  }),
};

export function decompositionHeader({ startName, parts, endName }: Decomposition): Cell[] {
  const ends = [element("i", "rule"), startName.toLowerCase(), element("i", "dot"), endName.toLowerCase()];
  return [
    "Symbol",
    startName,
    ...parts.map(({ name, colour }) => element("span", "", swatch(css(colour)), name)),
    endName,
    element("span", "key", ...ends),
  ];
}

/** The figures of an asset's row. */
export function decompositionTexts({ start, parts, end }: Decomposition, asset: number): string[] {
  return [percent(start[asset]), ...parts.map(({ values }) => signed(values[asset])), percent(end[asset])];
}

export function decompositionRows(
  decomposition: Decomposition,
  symbols: readonly string[],
): (asset: number) => Cell[] {
  const { parts } = decomposition;
  const allStops = symbols.map((_, asset) => {
    const stops = [0];
    for (const { values } of parts) stops.push(stops[stops.length - 1] + values[asset]);
    return stops;
  });
  const track = new Track([-LEAST_REACH, LEAST_REACH, ...allStops.flat()]);
  return (asset) => {
    const stops = allStops[asset];
    const steps = parts.map(({ colour }, step) => {
      const span = track.span(stops[step], stops[step + 1], css(colour));
      span.style.top = `${(100 * step) / parts.length}%`;
      span.style.height = `${100 / parts.length}%`;
      return span;
    });
    const texts = decompositionTexts(decomposition, asset);
    return [
      symbolLink(symbols[asset]),
      ...texts.slice(0, -1),
      element("b", "", texts.at(-1)),
      element("div", "track wide", ...steps, track.mark("rule", 0), track.mark("dot", stops[parts.length])),
    ];
  };
}
