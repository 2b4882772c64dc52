import { type MonoTypeOperatorFunction, tap } from "rxjs";
import { InputError } from "../../core/errors.js";
import type { TargetDay } from "../days.js";
import { InstructionChecker } from "../instruction-checker.js";
import type { RunSettings } from "../run.js";
import { LazySlice } from "../slice.js";
import type { ExecutionModel } from "../strategy/stages.js";

/** Asks the execution model for orders, and submits them to the broker. */
export function placeOrders(
  model: ExecutionModel,
  { market }: RunSettings,
): MonoTypeOperatorFunction<TargetDay> {
  const checker = new InstructionChecker(market, "an order");
  return tap((day) => {
    const { index, date, isRebalance, mayOrder, run } = day.today;
    if (!mayOrder) return;
    const { account, broker } = run;
    const orders = model.orders({
      slice: new LazySlice(day, model),
      account,
      targets: day.targets,
      isRebalance,
    });
    if (!Array.isArray(orders)) {
      throw new InputError(`On ${date}, the execution model's orders() did not return an array.`);
    }
    for (let i = 0; i < orders.length; i++) {
      const { symbol, quantity } = orders[i];
      broker.submit(checker.check(index, symbol, quantity), quantity);
    }
  });
}
