import { map, type OperatorFunction } from "rxjs";
import { barsBetween } from "../../market/schedule.js";
import type { DayTargets } from "../day-targets.js";
import type { InsightDay, TargetDay, TradingDay } from "../days.js";
import { keepHalted } from "../halted-holdings.js";
import type { ActiveInsights } from "../insights/active-insights.js";
import { listInsights } from "../insights/insight-batch.js";
import { withInsights } from "../insights/lazy-insights.js";
import type { Run } from "../run.js";
import { createSlice } from "../slice.js";
import type { Attribution } from "../strategy/attribution.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { ColumnContext, PortfolioContext, PortfolioSetting, Targets } from "../strategy/stages.js";
import { expectTargets, sellTheRest } from "../targets.js";

/** Shows the portfolio model each day's new insights, and asks it for targets at a rebalance. */
export function constructPortfolio(
  { portfolio, rebalance, alphas, risk, execution }: StageSet,
  simulated: Run,
  active: ActiveInsights,
  columns: DayTargets,
): OperatorFunction<InsightDay, TargetDay> {
  const { market, riskFreeRates, barsPerYear } = simulated.settings;
  const holdingBars = barsBetween(rebalance, barsPerYear);
  // Building a Map is a large part of a daily rebalance, and only risk and execution models need one.
  const needsMap = risk.length > 0 || execution !== undefined;

  let empty: Targets = new Map();
  /** Most days share one empty Map, unless a stage has written in it. */
  function none(): Targets {
    if (empty.size > 0) empty = new Map();
    return empty;
  }

  function describe(today: TradingDay): PortfolioSetting {
    const slice = createSlice(today, today.universe.readyMembers(today.index, portfolio.warmUpBars));
    return { slice, riskFreeRate: riskFreeRates[today.index], barsPerYear, alphas, holdingBars };
  }

  function askForMap(
    today: TradingDay,
    halted: readonly string[],
    { note, batches }: ColumnContext,
  ): Targets {
    const { account, journal } = today.run;
    const context: Omit<PortfolioContext, "insights"> = Object.assign(describe(today), {
      halted,
      memberCount: today.universe.memberCount,
      account,
      note,
      explain: (attribution: Attribution) => void journal.attributions.push(attribution),
    });
    const given = portfolio.targets(withInsights(context, batches));
    return expectTargets(given, "the portfolio model's targets()", today.date);
  }

  /** It returns nothing where it has written the targets into `columns`. */
  function findTargets(today: TradingDay): Targets | undefined {
    const { index, universe, run } = today;
    const { account, journal } = run;
    const ready = universe.readyMembers(index, portfolio.warmUpBars);
    const halted = ready.ids.length < universe.memberCount ? universe.haltedMembers(index) : [];
    const note: PortfolioContext["note"] = (text, detail) => journal.addNote(index, text, detail);
    const context = { ready, account, note, batches: active.on(index) };
    const isPlain = !needsMap && halted.length === 0 && run === simulated;
    const weights = portfolio.targetsInColumn?.(context);
    if (weights) columns.fill(ready.ids, weights);
    if (weights && isPlain) return undefined;
    let targets = weights ? columns.toMap(market.symbols) : askForMap(today, halted, context);
    if (isPlain) return targets;
    if (portfolio.keepsHalted && halted.length > 0) targets = keepHalted(targets, halted, account);
    targets = sellTheRest(targets, account.symbols);
    // On a live account's day the risk models still judge the simulated holdings, so those need targets too.
    return run === simulated ? targets : sellTheRest(targets, simulated.account.symbols);
  }

  return map(({ today, insights }) => {
    const { isRebalance } = today;
    if (portfolio.observe && (isRebalance || insights.some(({ length }) => length > 0))) {
      portfolio.observe({ ...describe(today), insights: listInsights(insights), isRebalance });
    }
    const targets = isRebalance && today.mayOrder ? findTargets(today) : none();
    return { today, insights, targets: targets ?? none(), isInColumns: targets === undefined };
  });
}
