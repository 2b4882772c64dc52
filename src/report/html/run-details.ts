import { indexFrom } from "../../data/day.js";
import type { Parameters } from "../../engine/strategy/strategy.js";
import type {
  CurveSketch,
  DateRange,
  PortfolioFigures,
  SearchResult,
} from "../../research/search/results.js";
import { sketchDays } from "../../research/search/sketch.js";
import { infinityAsText } from "../format.js";
import { mainColumns } from "../metric-columns.js";
import { quote } from "../shell.js";
import { rounded } from "./compact.js";
import { metricTable } from "./metric-table.js";
import type { Block, Link, Plot, Section, Table } from "./page.js";

/** The command lines of a search: its own, and that of `run` on the same data, without parameters or dates. */
export interface SearchCommands {
  readonly command?: string;
  readonly runCommand?: string;
}

type Figures = Pick<PortfolioFigures, "name" | "metrics">;

/** Collects the runs of a search that its page can open. */
export class RunDetails {
  readonly sections: Section[] = [];
  readonly #search: SearchResult;
  readonly #runCommand: string | undefined;

  constructor(search: SearchResult, { runCommand }: SearchCommands) {
    this.#search = search;
    this.#runCommand = runCommand;
  }

  add(title: string, blocks: readonly Block[]): Link {
    return { detail: this.sections.push({ title, blocks }) - 1 };
  }

  figures(portfolios: readonly Figures[]): Table {
    const { metric } = this.#search;
    return metricTable("Net of costs", portfolios, mainColumns(metric), metric);
  }

  /** How to run it alone: a command, or a call where the search was made from the library. */
  command(parameters: Parameters, range: Partial<DateRange>, title = "Run it alone"): Block {
    const { from, to } = range;
    const param = Object.entries(parameters).map(([name, value]) => [name, infinityAsText(value)]);
    const flags = [
      ...param.flatMap(([name, value]) => ["--param", `${name}=${value}`]),
      ...(from && to ? ["--from", from, "--to", to] : []),
    ];
    const options = JSON.stringify({ param: Object.fromEntries(param), from, to }).slice(1, -1);
    const text = this.#runCommand
      ? [this.#runCommand, ...flags.map(quote)].join(" ")
      : `await compare(strategy, { ...result.conditions, market, ${options} })`;
    return { kind: "command", title, text };
  }

  /** The curves that the search kept, if it kept the first portfolio's. */
  sketches(portfolios: readonly Figures[], curves: readonly CurveSketch[], range: DateRange): Block[] {
    if (!curves[0]?.length) return [];
    const { days } = this.#search.conditions.market;
    const closes = sketchDays(range).map((day) => days[indexFrom(days, day + 1) - 1]);
    const kept = [...closes.keys()].filter((i) => closes[i] !== closes[i - 1]);
    const plot = growthPlot(
      kept.map((i) => closes[i]),
      portfolios.map(({ name }, place) => ({
        name,
        growth: kept.map((i) => curves[place]?.[i] ?? Number.NaN),
      })),
    );
    return [{ ...plot, caption: `On ${kept.length} evenly spaced days. The command below gives every day.` }];
  }
}

/** The first curve beside its baselines, each as equity ÷ its first value. */
export function growthPlot(
  x: readonly number[],
  curves: readonly { readonly name: string; readonly growth: ArrayLike<number> }[],
): Plot {
  const series = curves
    .map(({ name, growth }, colour) => {
      const returns = Float64Array.from(growth, (value) => value - 1);
      return { name, colour, faint: colour > 0, values: rounded(returns, 4) };
    })
    .filter(({ values }) => values.some((value) => value !== null));
  return { kind: "plot", style: "lines", title: "Return so far", x, xUnit: "day", unit: "percent", series };
}
