import { type Observable, takeWhile, tap } from "rxjs";
import { InputError } from "../math/errors.js";
import { clock, tapAndWait } from "./clock.js";
import type { Desk } from "./desk.js";
import { keepHalted } from "./halted-holdings.js";
import { History } from "./history.js";
import type { Insight, IssuedInsight } from "./insight.js";
import { InsightBook } from "./insight-book.js";
import type { Position } from "./position.js";
import { barsBetween } from "./schedule.js";
import type { StageSet } from "./stage-set.js";
import type { AlphaModel, PortfolioSetting, Targets } from "./stages.js";
import { SymbolTable } from "./symbol-table.js";
import { Timetable } from "./timetable.js";
import { LazySlice, sliceOf, type TradingDay } from "./trading-day.js";
import { Universe } from "./universe.js";

/** One strategy trading from one calendar index to another, both included. */
export interface Phase {
  readonly stages: StageSet;
  readonly firstIndex: number;
  readonly lastIndex: number;
  /**
   * Makes the last day a rebalance of this account, whatever the schedule. Risk models go on watching the
   * phase's own account, which has the history that they judge.
   */
  readonly live?: Desk;
}

interface AlphaSlot {
  readonly alpha: AlphaModel;
  /** Left out where it updates at each rebalance. */
  readonly isDue?: () => boolean;
  readonly book: InsightBook;
}

const NO_INSIGHTS: readonly IssuedInsight[] = [];

/** The days of a phase, each emitted once it has been through every stage. */
export class Pipeline {
  /** The first calendar index at which the alphas run, which is earlier than the phase's if they keep records. */
  readonly startIndex: number;
  readonly #phase: Phase;
  readonly #stages: StageSet;
  readonly #desk: Desk;
  readonly #universe: Universe;
  readonly #timetable: Timetable;
  readonly #slots: readonly AlphaSlot[];
  readonly #isSelectionDue: () => boolean;
  readonly #isRebalanceDue: () => boolean;

  constructor(phase: Phase, desk: Desk) {
    const { stages, firstIndex } = phase;
    const { market, barsPerYear } = desk.settings;
    this.#phase = phase;
    this.#stages = stages;
    this.#desk = desk;
    this.#universe = new Universe(desk.settings, stages.symbols);
    this.#timetable = new Timetable(market.days, firstIndex);
    this.#isRebalanceDue = this.#timetable.follow(stages.rebalance);
    this.#isSelectionDue = this.#timetable.follow(stages.universe?.schedule ?? "daily");
    this.#slots = stages.alphas.map((alpha) => {
      const schedule = alpha.schedule ?? stages.rebalance;
      const book = new InsightBook(alpha, market, barsBetween(schedule, barsPerYear));
      return {
        alpha,
        book,
        isDue: schedule === stages.rebalance ? undefined : this.#timetable.follow(schedule),
      };
    });

    const { recordBars = 0, warmUpBars = 0 } = stages.portfolio;
    const keepsRecords = recordBars > 0 && stages.alphas.some((alpha) => alpha.calibrate !== false);
    const earliest = keepsRecords ? this.#universe.firstReadyIndex(warmUpBars) : firstIndex;
    this.startIndex = Math.min(firstIndex, Math.max(firstIndex - recordBars, earliest));
  }

  days(): Observable<TradingDay> {
    const { broker } = this.#desk;
    const ids = SymbolTable.of(this.#desk.settings.market);
    return clock(this.startIndex, this.#phase.lastIndex, (index) => this.#begin(index, ids)).pipe(
      takeWhile(() => broker.equity > 0),
      tap((day) => day.isTrading && broker.advanceTo(day.index)),
      tap((day) => this.#selectUniverse(day)),
      tapAndWait((day) => this.#updateAlphas(day, 0)),
      tap((day) => this.#observe(day)),
      tap((day) => day.isTrading && broker.equity > 0 && this.#trade(day)),
    );
  }

  #begin(index: number, ids: SymbolTable): TradingDay {
    const { market, seed, riskFreeReturns } = this.#desk.settings;
    this.#universe.advanceTo(index);
    this.#timetable.advanceTo(index, this.#universe);
    return {
      index,
      date: market.dates[index],
      history: new History(market, index, riskFreeReturns, ids),
      seed,
      dataFolder: market.folder,
      log: (message) => this.#desk.journal.addLog(index, String(message)),
      isTrading: index >= this.#phase.firstIndex,
      isRebalance: this.#isRebalanceDue() || this.#deskOn(index) !== this.#desk,
      insights: NO_INSIGHTS,
      busy: undefined,
    };
  }

  #selectUniverse(day: TradingDay): void {
    const model = this.#stages.universe;
    if (model && (day.index === this.startIndex || this.#isSelectionDue())) {
      const candidates = this.#universe.readyCandidates(day.index, model.warmUpBars);
      this.#universe.select(candidates.length > 0 ? model.select(sliceOf(day, candidates)) : [], day.date);
    }
    const changes = this.#universe.settle();
    if (!changes) return;
    for (const { alpha } of this.#slots) {
      alpha.onUniverseChanged?.({ added: [...changes.added], removed: [...changes.removed] });
    }
  }

  /** Updates the due alphas from `position` on, one after another, so that their order never depends on timing. */
  #updateAlphas(day: TradingDay, position: number): Promise<void> | undefined {
    for (let i = position; i < this.#slots.length; i++) {
      const { alpha, isDue, book } = this.#slots[i];
      if (!(isDue ? isDue() : day.isRebalance)) continue;
      const symbols = this.#universe.readyMembers(day.index, alpha.warmUpBars);
      const insights = symbols.length > 0 ? alpha.update(sliceOf(day, symbols)) : [];
      if (insights instanceof Promise) {
        return insights.then((resolved) => {
          this.#issue(day, book, resolved);
          return this.#updateAlphas(day, i + 1);
        });
      }
      this.#issue(day, book, insights);
    }
    return undefined;
  }

  #issue(day: TradingDay, book: InsightBook, insights: readonly Insight[]): void {
    const issued = book.update(insights, day.index);
    day.insights = day.insights.length === 0 ? issued : day.insights.concat(issued);
    if (day.isTrading) for (const insight of issued) this.#desk.journal.insights.push(insight);
  }

  #observe(day: TradingDay): void {
    const { portfolio } = this.#stages;
    if (!portfolio.observe || !(day.isRebalance || day.insights.length > 0)) return;
    portfolio.observe({
      ...this.#portfolioSetting(day),
      insights: day.insights,
      isRebalance: day.isRebalance,
    });
  }

  #deskOn(index: number): Desk {
    return (index === this.#phase.lastIndex && this.#phase.live) || this.#desk;
  }

  #trade(day: TradingDay): void {
    const { risk, execution } = this.#stages;
    const desk = this.#deskOn(day.index);
    const { isRebalance } = day;
    if (!isRebalance && risk.length === 0 && !execution) return;
    let sheet = isRebalance
      ? desk.sheetOf(this.#constructPortfolio(day, desk), this.#holdingsOn(desk))
      : desk.sheetOf(new Map());
    if (risk.length > 0) sheet = desk.sheetOf(this.#manageRisk(day, sheet.toMap()));
    if (isRebalance || sheet.positions.length > 0) desk.decide(sheet, isRebalance);
    if (execution) {
      const slice = new LazySlice(day, this.#universe, execution);
      desk.place(execution.orders({ slice, account: desk.account, targets: sheet.toMap(), isRebalance }));
    } else desk.reach(sheet);
  }

  /** What a rebalance sells unless it has a target. A live account's risk models also judge the paper one's. */
  #holdingsOn(desk: Desk): readonly Position[] {
    const { open, positions } = desk.broker.ledger;
    return desk === this.#desk
      ? open
      : open.concat(this.#desk.broker.ledger.open.map(({ id }) => positions[id]));
  }

  #manageRisk(day: TradingDay, given: Targets): Targets {
    let targets = given;
    for (const model of this.#stages.risk) {
      const changes = model.adjust({
        slice: new LazySlice(day, this.#universe, model),
        account: this.#desk.account,
        targets,
        isRebalance: day.isRebalance,
        barsPerYear: this.#desk.settings.barsPerYear,
        cancelInsights: this.#cancelInsights,
      });
      if (checkedTargets(changes, "a risk model's adjust()", day).size > 0)
        targets = new Map([...targets, ...changes]);
    }
    return targets;
  }

  #constructPortfolio(day: TradingDay, desk: Desk): Targets {
    const { account, journal } = desk;
    const insights: IssuedInsight[] = [];
    for (const { book } of this.#slots) book.collectActive(day.index, insights);
    const { slice, riskFreeRate, barsPerYear, holdingBars } = this.#portfolioSetting(day);
    const { portfolio } = this.#stages;
    const given = portfolio.targets({
      slice,
      riskFreeRate,
      barsPerYear,
      holdingBars,
      memberCount: this.#universe.memberCount,
      insights,
      account,
      note: (text, count) => journal.addNote(day.index, text, count),
      explain: (attribution) => void journal.attributions.push(attribution),
    });
    const targets = checkedTargets(given, "the portfolio model's targets()", day);
    const keeps = portfolio.keepsHalted && slice.symbols.length < this.#universe.memberCount;
    return keeps ? keepHalted(targets, this.#universe.haltedMembers(day.index), account) : targets;
  }

  #portfolioSetting(day: TradingDay): PortfolioSetting {
    const { riskFreeRates, barsPerYear } = this.#desk.settings;
    return {
      slice: sliceOf(day, this.#universe.readyMembers(day.index, this.#stages.portfolio.warmUpBars)),
      riskFreeRate: riskFreeRates[day.index],
      barsPerYear,
      holdingBars: barsBetween(this.#stages.rebalance, barsPerYear),
    };
  }

  readonly #cancelInsights = (symbol: string): void => {
    for (const { book } of this.#slots) book.cancel(symbol);
  };
}

function checkedTargets(targets: Targets, source: string, day: TradingDay): Targets {
  if (targets instanceof Map) return targets;
  throw new InputError(`On ${day.date}, ${source} did not return a Map from symbol to weight.`);
}
