import { map, type OperatorFunction } from "rxjs";
import { barsBetween } from "../../market/schedule.js";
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
  { portfolio, rebalance, alphas }: StageSet,
  simulated: Run,
  active: ActiveInsights,
): OperatorFunction<InsightDay, TargetDay> {
  const { riskFreeRates, barsPerYear } = simulated.settings;
  const holdingBars = barsBetween(rebalance, barsPerYear);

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

  function findTargets(day: InsightDay): Targets {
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
    const given = portfolio.targets(withInsights(context, active.on(index)));
    let targets = expectTargets(given, "the portfolio model's targets()", date);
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
    return {
      today,
      members,
      insights,
      targets: isRebalance && today.mayOrder ? findTargets(day) : none(),
    };
  });
}
