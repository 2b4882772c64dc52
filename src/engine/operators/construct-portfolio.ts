import { map, type OperatorFunction } from "rxjs";
import { barsBetween } from "../../market/schedule.js";
import { SymbolTable } from "../../market/symbol-table.js";
import type { DayTargets } from "../day-targets.js";
import type { InsightDay, TargetDay } from "../days.js";
import { keepHalted } from "../halted-holdings.js";
import type { ActiveInsights } from "../insights/active-insights.js";
import { listInsights } from "../insights/insight-batch.js";
import { withInsights } from "../insights/lazy-insights.js";
import type { Run } from "../run.js";
import { createSlice } from "../slice.js";
import type { StageSet } from "../strategy/stage-set.js";
import type { PortfolioContext, PortfolioSetting, Targets } from "../strategy/stages.js";
import { expectTargets, sellTheRest } from "../targets.js";

/** Shows the portfolio model each day's new insights, and asks it for targets at a rebalance. */
export function constructPortfolio(
  { portfolio, rebalance, alphas, risk, execution }: StageSet,
  simulated: Run,
  active: ActiveInsights,
  columns: DayTargets,
): OperatorFunction<InsightDay, TargetDay> {
  const { riskFreeRates, barsPerYear } = simulated.settings;
  const holdingBars = barsBetween(rebalance, barsPerYear);
  const ids = SymbolTable.of(simulated.settings.market);
  // Building a Map is a large part of a daily rebalance, and only risk and execution models need one.
  const needsMap = risk.length > 0 || execution !== undefined;

  let empty: Targets = new Map();
  /** Most days share one empty Map, unless a stage has written in it. */
  function none(): Targets {
    if (empty.size > 0) empty = new Map();
    return empty;
  }

  function describe({ today, members }: InsightDay): PortfolioSetting {
    const slice = createSlice(today, members.ready(portfolio.warmUpBars));
    return { slice, riskFreeRate: riskFreeRates[today.index], barsPerYear, alphas, holdingBars };
  }

  /** It returns nothing where it has written the targets into `columns`. */
  function findTargets(day: InsightDay): Targets | undefined {
    const { members } = day;
    const { index, date, run } = day.today;
    const { account, journal } = run;
    const { slice, riskFreeRate } = describe(day);
    const halted = slice.symbols.length < members.count ? members.halted() : [];
    const context: Omit<PortfolioContext, "insights"> = {
      slice,
      riskFreeRate,
      barsPerYear,
      alphas,
      holdingBars,
      halted,
      memberCount: members.count,
      account,
      note: (text, detail) => journal.addNote(index, text, detail),
      explain: (attribution) => void journal.attributions.push(attribution),
    };
    const batches = active.on(index);
    const isPlain = !needsMap && halted.length === 0 && run === simulated;
    const weights = isPlain ? portfolio.targetsInColumn?.(context, batches) : undefined;
    if (weights) {
      columns.fill(ids.requireAll(slice.symbols), weights);
      return undefined;
    }
    const given = portfolio.targets(withInsights(context, batches));
    let targets = expectTargets(given, "the portfolio model's targets()", date);
    if (isPlain) return targets;
    if (portfolio.keepsHalted && halted.length > 0) targets = keepHalted(targets, halted, account);
    targets = sellTheRest(targets, account.symbols);
    // On a live account's day the risk models still judge the simulated holdings, so those need targets too.
    return run === simulated ? targets : sellTheRest(targets, simulated.account.symbols);
  }

  return map((day) => {
    const { today, members, insights } = day;
    const { isRebalance } = today;
    if (portfolio.observe && (isRebalance || insights.some(({ length }) => length > 0))) {
      portfolio.observe({ ...describe(day), insights: listInsights(insights), isRebalance });
    }
    const targets = isRebalance && today.mayOrder ? findTargets(day) : none();
    return { today, members, insights, targets: targets ?? none(), isInColumns: targets === undefined };
  });
}
