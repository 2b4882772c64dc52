import { concatMap, defer, finalize, type Observable } from "rxjs";
import { IDLE_SHARE } from "../account/sizing.js";
import { NOTABLE_MISS } from "../account/warnings.js";
import { Clock } from "./clock.js";
import { DayTargets } from "./day-targets.js";
import type { TargetDay } from "./days.js";
import { ActiveInsights } from "./insights/active-insights.js";
import { applyRules } from "./operators/apply-rules.js";
import { constructPortfolio } from "./operators/construct-portfolio.js";
import { manageRisk } from "./operators/manage-risk.js";
import { openDay } from "./operators/open-day.js";
import { placeOrders } from "./operators/place-orders.js";
import { recordTargets } from "./operators/record-targets.js";
import { selectUniverse } from "./operators/select-universe.js";
import { settleAccount } from "./operators/settle-account.js";
import { updateAlphas } from "./operators/update-alphas.js";
import type { Phase, Run } from "./run.js";
import { Timetable } from "./timetable.js";
import { Universe } from "./universe.js";

interface Pipeline {
  /** The first calendar index at which the alphas run. It is earlier than the phase's if they keep records. */
  readonly startIndex: number;
  /** Emits each day once it has passed through every stage. */
  readonly days: Observable<TargetDay>;
}

export function buildPipeline(phase: Phase, run: Run): Pipeline {
  const { stages } = phase;
  const clock = new Clock();
  const universe = new Universe(run.settings, stages.symbols);
  const timetable = new Timetable(run.settings.market.days, phase.firstIndex);
  const insights = new ActiveInsights(stages, run.settings);
  const targets = new DayTargets(run.settings.market.symbols.length);
  // Targets are checked against the limits beforehand, so only gaps and rounding cut the orders for them.
  run.broker.filler.notableCut = stages.rules.onBar ? IDLE_SHARE : NOTABLE_MISS;
  const startIndex = findStart(phase, universe);
  // The day on which equity runs out is the run's last.
  const isSolvent = (): boolean => run.broker.index < 0 || run.broker.equity > 0;
  const days = clock
    .ticks(startIndex, phase.lastIndex, isSolvent)
    .pipe(
      settleAccount(phase, run, universe, timetable),
      openDay(phase, run, universe, timetable),
      selectUniverse(stages, timetable),
      updateAlphas(stages, run, insights, timetable, clock),
      applyRules(stages, run, insights),
      constructPortfolio(stages, run, insights, targets),
      manageRisk(stages.risk, run, insights, phase.live),
      recordTargets(run.settings, targets),
      placeOrders(stages, run.settings, targets),
    )
    .pipe(
      finalize(() => {
        run.broker.memory.release();
        phase.live?.broker.memory.release();
      }),
    );
  const { portfolio } = stages;
  const prepared = defer(async () => portfolio.prepare?.());
  return { startIndex, days: portfolio.prepare ? prepared.pipe(concatMap(() => days)) : days };
}

function findStart({ stages, firstIndex }: Phase, universe: Universe): number {
  const { recordBars = 0, warmUpBars = 0 } = stages.portfolio;
  const keepsRecords = recordBars > 0 && stages.alphas.some((alpha) => alpha.calibrate !== false);
  if (!keepsRecords) return firstIndex;
  return Math.min(firstIndex, Math.max(firstIndex - recordBars, universe.firstReadyIndex(warmUpBars)));
}
