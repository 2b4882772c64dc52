import * as z from "zod";
import { InputError } from "../core/errors.js";
import { parseOptions } from "../core/options.js";
import { parseDay } from "../data/day.js";
import type { Insight } from "../engine/insights/insight.js";
import { insightFault } from "../engine/insights/insight-fault.js";
import type { AlphaModel, Slice } from "../engine/strategy/stages.js";

export type ManualView = Insight & {
  /** `YYYY-MM-DD`: it is known from that day's close, and lasts for its horizon. Left out, it always holds. */
  readonly date?: string;
};

export interface ManualViewsOptions {
  /** Default `"manual"`. */
  readonly name?: string;
}

const number = z.number().optional();
const viewSchema = z.strictObject({
  symbol: z.string(),
  versus: z.string().optional(),
  date: z.string().optional(),
  score: number,
  expectedReturn: number,
  confidence: number,
  stdev: number,
  weight: number,
  horizonBars: number,
});

/** Your own views, taken at their stated confidence. */
export class ManualViews implements AlphaModel {
  readonly name: string;
  readonly calibrate = false;
  /** The views that hold until another replaces them, by subject. */
  readonly #standing = new Map<string, ManualView>();
  /** Latest first. */
  readonly #upcoming: ManualView[];

  constructor(views: readonly ManualView[], options?: ManualViewsOptions) {
    const shape = { name: z.string().default("manual"), views: z.array(viewSchema) };
    this.name = parseOptions("ManualViews", shape, { ...options, views }).name;
    const seen = new Set<string>();
    for (const view of views) {
      const where = `In "${this.name}", the view on ${view.symbol}${view.date ? ` of ${view.date}` : ""}`;
      if (view.date !== undefined) parseDay(view.date, `${where} has a date that`);
      const key = `${describeSubject(view)} ${view.date}`;
      const fault = seen.has(key) ? "is given twice" : insightFault(view);
      if (fault) throw new InputError(`${where} ${fault}.`);
      seen.add(key);
    }
    this.#upcoming = views.toSorted((a, b) => (a.date ?? "").localeCompare(b.date ?? "")).reverse();
  }

  update({ date, history }: Slice): Insight[] {
    const due = new Map(this.#standing);
    while (this.#upcoming.length > 0 && (this.#upcoming.at(-1)?.date ?? "") <= date) {
      const view = this.#upcoming.pop() as ManualView;
      due.set(describeSubject(view), view);
      if (view.date === undefined || view.horizonBars === undefined)
        this.#standing.set(describeSubject(view), view);
      else this.#standing.delete(describeSubject(view));
    }
    return [...due.values()].flatMap((view) => ageView(view, view.date ? history.barsSince(view.date) : 0));
  }
}

function describeSubject({ symbol, versus }: Insight): string {
  return JSON.stringify([symbol, versus]);
}

/** What is left of a view that is `ageBars` old: the same annual rate and confidence, over fewer bars. */
function ageView(view: Insight, ageBars: number): Insight[] {
  const { horizonBars, score, expectedReturn, stdev } = view;
  if (horizonBars === undefined || ageBars === 0) return [view];
  if (ageBars >= horizonBars) return [];
  const share = 1 - ageBars / horizonBars;
  const remainder = {
    ...view,
    horizonBars: horizonBars - ageBars,
    expectedReturn: expectedReturn && expectedReturn * share,
    score: score && score * Math.sqrt(share),
    stdev: stdev && stdev * Math.sqrt(share),
  };
  return [remainder as Insight];
}
