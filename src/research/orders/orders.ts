import { lastValueFrom } from "rxjs";
import * as z from "zod";
import { CloseFill } from "../../account/fill-model.js";
import type { PlacedOrder } from "../../account/order.js";
import { IDLE_SHARE } from "../../account/sizing.js";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { notesUpTo } from "../../data/delistings.js";
import { openRun, type Run } from "../../engine/run.js";
import type { StrategySource } from "../../engine/strategy/strategy.js";
import { barOn } from "../../market/calendar.js";
import { SymbolTable } from "../../market/symbol-table.js";
import { sum } from "../../math/statistics.js";
import { prepareRun } from "../backtest.js";
import { describeLatestNote, describeWarning } from "../result-notes.js";
import { type RunOptions, runShape } from "../run-options.js";
import { runLeg } from "../simulate.js";
import type { Holdings } from "./holdings.js";
import { findHoldings } from "./opening.js";
import { listPlannedPositions, type PlannedOrder, type PlannedPosition, planOrder } from "./planned.js";

export interface OrdersOptions extends Omit<RunOptions, "cash" | "onLog"> {
  /** Default: none. */
  readonly holdings?: Holdings;
  /** What the account has beside its holdings. */
  readonly cash: number;
}

export interface OrderPlan {
  readonly name: string;
  /** Of the latest bar, at whose close everything is valued. */
  readonly date: string;
  readonly equity: number;
  /** A holding that nothing set a target for has its own weight as one. */
  readonly positions: readonly Required<PlannedPosition>[];
  /** Sales, then purchases, which shrink pro rata to the cash there will be, and then limits and stops. */
  readonly orders: readonly PlannedOrder[];
  readonly costs: number;
  readonly cashAfter: number;
  readonly simulated: boolean;
  readonly notes: readonly string[];
}

const { onLog: _, ...runShapeWithoutLog } = runShape;
const shape = {
  ...runShapeWithoutLog,
  cash: z.number(),
  holdings: z.record(z.string(), z.number()).default({}),
};

/** Backtests to the latest bar, and there rebalances the user's own holdings. It places no orders. */
export async function orders(strategy: StrategySource, options: OrdersOptions): Promise<OrderPlan> {
  const checked = parseOptions("orders", shape, options);
  const { holdings, cash, onProgress } = checked;
  const { leg, settings } = prepareRun(strategy, { ...checked, cash: runShape.cash.parse(undefined) });
  const { market } = settings;
  const live = openRun({
    ...settings,
    cash,
    holdings: findHoldings(market, leg.lastIndex, holdings, cash),
    cashFlows: undefined,
    fills: new CloseFill(market),
  });
  const { account, broker, journal } = live;
  broker.advanceTo(leg.lastIndex);
  const simulated = openRun(settings);
  await lastValueFrom(runLeg({ ...leg, live }, simulated, onProgress));
  const date = market.dates[leg.lastIndex];
  if (simulated.broker.equity <= 0) {
    throw new InputError(`The strategy's backtest runs out of equity by ${date}. Give a later --from.`);
  }

  const { equity } = account;
  const positions = listPlannedPositions(live).map((held) => ({
    ...held,
    target: held.target ?? held.weight,
  }));
  // That purchases for targets shrink to the cash is expected.
  broker.filler.notableCut = leg.strategy.stages.rules.onBar ? IDLE_SHARE : Infinity;
  const { immediate, resting, halted } = rehearseOrders(live);
  broker.memory.release();
  return {
    name: leg.strategy.name,
    date,
    equity,
    positions,
    orders: [...immediate, ...resting],
    costs: sum(immediate.map(({ cost }) => cost)),
    cashAfter: cash - sum(immediate.map(({ quantity, price, cost }) => quantity * price + cost)),
    simulated: market.simulated,
    notes: [
      ...notesUpTo(market, date),
      ...[...journal.notes.keys()].map(describeLatestNote),
      ...[...journal.warnings].map(([warning, tally]) => describeWarning(warning, tally, market)),
      ...simulated.journal.log.filter((line) => line.date === date).map(({ message }) => message),
      ...immediate
        .filter(
          ({ symbol }) =>
            barOn(market.securities[SymbolTable.of(market).require(symbol)], market.days, leg.lastIndex) < 0,
        )
        .map(({ symbol }) => `${symbol} has no price for ${date}, so its order is sized at its last close.`),
      ...halted.map((symbol) => `${symbol} did not trade on ${date}, so it has no order.`),
    ],
  };
}

/** Fills the market orders at the latest close, to see what the cash pays for. The exits are then those of the new holdings. */
function rehearseOrders({ broker, account }: Run): {
  immediate: PlannedOrder[];
  resting: PlannedOrder[];
  halted: string[];
} {
  const given = new Map(account.orders.map((order) => [order.id, order]));
  const immediate: PlannedOrder[] = [];
  broker.filler.onFill = ({ order, quantity }) => {
    immediate.push(planOrder({ ...(given.get(order.id) as PlacedOrder), quantity }, broker));
  };
  broker.filler.fillMarketOrders();
  const hasOwnExits = new Set(
    immediate.filter(({ stopLoss, takeProfit }) => stopLoss ?? takeProfit).map(({ symbol }) => symbol),
  );
  const open = account.orders.filter(({ id, symbol }) => given.has(id) || !hasOwnExits.has(symbol));
  return {
    immediate,
    resting: open.filter(({ kind }) => kind !== "market").map((order) => planOrder(order, broker)),
    halted: open.filter(({ kind }) => kind === "market").map(({ symbol }) => symbol),
  };
}
