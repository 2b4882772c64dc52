import * as z from "zod";
import type { Chart } from "../../core/chart.js";
import { count, fraction, parseOptions } from "../../core/options.js";
import type { Insight } from "../../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../../engine/strategy/stages.js";
import type { Scorer } from "../../learn/text/scorer.js";
import type { History, Post } from "../../market/history.js";
import type { AlphaOptions } from "../alpha-options.js";
import { Copies } from "./copies.js";
import { type ModelOptions, modelShape, openScorer } from "./scoring.js";
import { SentimentRecord } from "./sentiment-charts.js";
import { calendarMonth, type Months, studyBeliefs } from "./study.js";
import { forgetUpTo, type Tally, tallyOver, tallyUnder } from "./tally.js";
import { tilt } from "./tilt.js";

export interface SentimentOptions extends ModelOptions, Pick<AlphaOptions, "trust"> {
  /** Default `"sentiment"`. */
  readonly name?: string;
  /** The trailing period whose posts make a view. Default 21. */
  readonly windowBars?: number;
  /** The fewest posts that make a view, and that make a past level. Default 5. */
  readonly minPosts?: number;
  /** The bars before the window that set a symbol's own level; 0 measures from neutral. Default 252. */
  readonly baselineBars?: number;
  /** `"study"` is the five-stock study's recipe, on every post so far, by calendar month. Default `"tilt"`. */
  readonly recipe?: "tilt" | "study";
}

const shape = {
  ...modelShape,
  name: z.string().min(1).default("sentiment"),
  trust: fraction.optional(),
  windowBars: count().default(21),
  minPosts: count().default(5),
  baselineBars: count(0).default(252),
  recipe: z.enum(["tilt", "study"]).default("tilt"),
};

/** The study's returns are annual. */
const STUDY_HORIZON_BARS = 252;

/** What has been read of one symbol's posts. Bars are numbered as `history.tradingDays`. */
interface SymbolPosts {
  readonly symbol: string;
  readonly copies: Copies;
  readonly byBar: Map<number, Tally>;
  readonly byMonth: Map<number, Tally>;
  readUpTo: number;
}

interface NewPost {
  readonly seen: SymbolPosts;
  readonly bar: number;
  readonly post: Post;
}

/** Views from the mood of posts. A language model scores those that come without a score. */
export class SentimentAlpha implements AlphaModel {
  readonly name: string;
  readonly trust?: number;
  readonly #options: z.output<z.ZodObject<typeof shape>>;
  readonly #postsBySymbol = new Map<string, SymbolPosts>();
  readonly #record = new SentimentRecord();
  #scorer?: Scorer;
  #hasUpdated = false;

  constructor(options?: SentimentOptions) {
    this.#options = parseOptions("SentimentAlpha", shape, options);
    this.name = this.#options.name;
    this.trust = this.#options.trust;
  }

  update(slice: Slice): Insight[] | Promise<Insight[]> {
    if (slice.symbols.length === 0) return [];
    const newPosts = slice.symbols.flatMap((symbol) => this.#read(symbol, slice.history));
    if (!this.#hasUpdated && newPosts.length === 0) {
      slice.log(`${this.name} has seen no posts so far, and gives no views until it does.`);
    }
    this.#hasUpdated = true;
    const texts = newPosts.filter(({ post }) => post.score === undefined).map(({ post }) => post.text);
    if (texts.length === 0) return this.#views(slice, newPosts, []);
    return this.#score(texts).then((scores) => this.#views(slice, newPosts, scores));
  }

  charts(): Chart[] {
    return this.#record.charts();
  }

  /** The symbol's posts that have become known since it was last read, and that can bear on a view. */
  #read(symbol: string, history: History): NewPost[] {
    const { windowBars, baselineBars, recipe } = this.#options;
    const seen = this.#findPosts(symbol);
    const today = history.tradingDays;
    const reach = recipe === "study" ? today : windowBars + baselineBars;
    // One window further back, to know the copies among the oldest posts that count.
    const unread = Math.min(today - seen.readUpTo, reach + windowBars);
    seen.readUpTo = today;
    forgetUpTo(seen.byBar, today - reach);
    if (history.posts(symbol, unread).length === 0) return [];
    const newPosts: NewPost[] = [];
    for (let ago = unread - 1; ago >= 0; ago--) {
      const bar = today - ago;
      for (const post of history.ago(ago).posts(symbol, 1)) {
        const isCopy = recipe === "tilt" && seen.copies.isCopy(post.text, bar);
        if (!isCopy && ago < reach) newPosts.push({ seen, bar, post });
      }
    }
    return newPosts;
  }

  #findPosts(symbol: string): SymbolPosts {
    const seen = this.#postsBySymbol.get(symbol) ?? {
      symbol,
      copies: new Copies(this.#options.windowBars),
      byBar: new Map(),
      byMonth: new Map(),
      readUpTo: 0,
    };
    this.#postsBySymbol.set(symbol, seen);
    return seen;
  }

  async #score(texts: readonly string[]): Promise<Float64Array> {
    const { model, quantised, threads } = this.#options;
    this.#scorer ??= await openScorer({ model, quantised, threads });
    return this.#scorer.score(texts);
  }

  /** `scores` are those of the new posts that came without one, in order. */
  #views(slice: Slice, newPosts: readonly NewPost[], scores: ArrayLike<number>): Insight[] {
    const { windowBars, minPosts, recipe } = this.#options;
    let next = 0;
    for (const { seen, bar, post } of newPosts) {
      const score = post.score ?? scores[next++];
      tallyUnder(seen.byBar, bar, score);
      if (recipe === "study") tallyUnder(seen.byMonth, calendarMonth(post.time), score);
      this.#record.addPost(seen.symbol, score);
    }
    const today = slice.history.tradingDays;
    const recent = slice.symbols
      .map((symbol) => [symbol, tallyOver(this.#findPosts(symbol).byBar, today, windowBars)] as const)
      .filter(([, tally]) => tally.count >= minPosts);
    this.#record.addUpdate(slice.date, new Map(recent.map(([symbol, tally]) => [symbol, tally.mean])));
    if (recipe === "study") return this.#studyViews(slice.symbols, today);
    return recent.flatMap(([symbol, tally]) => this.#tiltViews(symbol, tally, today));
  }

  #tiltViews(symbol: string, recent: Tally, today: number): Insight[] {
    const { windowBars, baselineBars, minPosts } = this.#options;
    const { byBar } = this.#findPosts(symbol);
    const past = baselineBars > 0 ? tallyOver(byBar, today - windowBars, baselineBars) : undefined;
    const view = past && past.count < minPosts ? undefined : tilt(recent, past);
    return view ? [{ symbol, ...view }] : [];
  }

  #studyViews(symbols: readonly string[], today: number): Insight[] {
    const months = symbols
      .toSorted()
      .map((symbol) => this.#findPosts(symbol))
      .filter(({ byBar }) => tallyOver(byBar, today, today).count >= this.#options.minPosts)
      .map(({ symbol, byMonth }): [string, Months] => [symbol, byMonth]);
    const { absolute, relative } = studyBeliefs(new Map(months));
    return [...absolute, ...relative].map(({ probability: _, ...view }) => ({
      ...view,
      horizonBars: STUDY_HORIZON_BARS,
    }));
  }
}
