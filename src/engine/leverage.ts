import type { Broker } from "../account/broker.js";
import { InputError } from "../core/errors.js";

/** Weights that are written with three digits may add up to a little more than was meant. */
const TOLERANCE = 1.001;

/** Refuses targets that the account may not hold. Targets that only keep what it has drifted to are allowed. */
export function checkLeverage({ net, gross }: { net: number; gross: number }, broker: Broker): void {
  const { equity, exposure, ledger, index, settings } = broker;
  const { canBorrow, maxGross } = settings.buyingPower;
  const borrows = !canBorrow && net > TOLERANCE * Math.max(1, 1 - ledger.cash / equity);
  if (!borrows && gross <= TOLERANCE * Math.max(maxGross, exposure / equity)) return;
  const show = (value: number): number => Number(value.toFixed(3));
  const fault = borrows
    ? `add up to ${show(net)}, which needs borrowed cash`
    : `have a gross exposure of ${show(gross)}, and the account allows ${maxGross}`;
  throw new InputError(
    `On ${settings.market.dates[index]}, the targets ${fault}. ` +
      `Allow it with --leverage ${Math.ceil(show(gross) * 10) / 10}, or make the targets smaller.`,
  );
}
