import { lastValueFrom } from "rxjs";
import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { openRun } from "../../engine/run.js";
import type { StrategySource } from "../../engine/strategy/strategy.js";
import { sum } from "../../math/statistics.js";
import { prepareRun } from "../backtest.js";
import { type RunOptions, runShape } from "../run-options.js";
import { runLeg } from "../simulate.js";
import type { Holdings } from "./holdings.js";
import { openLiveRun } from "./live-run.js";

export interface OrdersOptions extends Omit<RunOptions, "cash" | "onLog"> {
  /** Default: none. */
  readonly holdings?: Holdings;
  /** What the account has beside its holdings. */
  readonly cash: number;
}

/** A symbol that is held, or has a target. */
export interface PlannedPosition {
  readonly symbol: string;
  /** The latest close. */
  readonly price: number;
  readonly held: number;
  readonly weight: number;
  readonly target: number;
}

export interface PlannedOrder {
  readonly symbol: string;
  /** Negative for a sale. */
  readonly quantity: number;
  /** The latest close. */
  readonly price: number;
  /** The fee and slippage, in cash. */
  readonly cost: number;
}

export interface OrderPlan {
  readonly name: string;
  /** Of the latest bar, at whose close everything is valued. */
  readonly date: string;
  readonly equity: number;
  readonly positions: readonly PlannedPosition[];
  /** Sales first. Purchases shrink pro rata to the cash there will be, costs included. */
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
  const live = openLiveRun(settings, leg.lastIndex, holdings, cash);
  const paper = openRun(settings);
  await lastValueFrom(runLeg({ ...leg, live }, paper, onProgress));
  const date = market.dates[leg.lastIndex];
  const [decision] = live.journal.targets.read();
  if (!decision)
    throw new InputError(`The strategy's backtest runs out of equity by ${date}. Give a later --from.`);

  const { account, broker, journal } = live;
  const { equity } = account;
  const positions = [...decision.weights]
    .filter(([symbol, target]) => target !== 0 || account.quantity(symbol) !== 0)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([symbol, target]) => ({
      symbol,
      price: account.price(symbol),
      held: account.quantity(symbol),
      weight: account.weight(symbol),
      target,
    }));
  broker.fillOrders();
  const planned = broker.ledger.log.trades().map(({ symbol, quantity, price: slipped, fee }) => {
    const price = account.price(symbol);
    return { symbol, quantity, price, cost: fee + quantity * (slipped - price) };
  });
  const halted = account.symbols.filter((symbol) => account.pending(symbol) !== 0);
  return {
    name: leg.strategy.name,
    date,
    equity,
    positions,
    orders: planned,
    costs: sum(planned.map(({ cost }) => cost)),
    cashAfter: cash - sum(planned.map(({ quantity, price, cost }) => quantity * price + cost)),
    simulated: market.simulated,
    notes: [
      ...market.notes,
      ...[...journal.notes.keys()].map((note) => `At this rebalance, ${note.replace(/\.$/, "")}.`),
      ...paper.journal.log.filter((line) => line.date === date).map(({ message }) => message),
      ...halted.map((symbol) => `${symbol} did not trade on ${date}, so it has no order.`),
    ],
  };
}
