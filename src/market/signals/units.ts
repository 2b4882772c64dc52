/**
 * How a value from before a split or dividend is restated in today's terms. A price is multiplied by the action's
 * ratio, a variance of prices by its square, and a return not at all. The logarithm of a price is shifted.
 */
export interface Unit {
  /** The power of each kind of ratio, by the name that `SignalDay.adjustments` gives it. */
  readonly powers: Readonly<Record<string, number>>;
  readonly isLog?: boolean;
  /** The value may be for each share or not, as a field may. It and its products stay as they were on their day. */
  readonly isUnknown?: boolean;
}

export const PURE: Unit = { powers: {} };
export const UNKNOWN: Unit = { powers: {}, isUnknown: true };

export function adjustedBy(ratio: string): Unit {
  return { powers: { [ratio]: 1 } };
}

export function isAdjusted({ powers }: Unit): boolean {
  return Object.keys(powers).length > 0;
}

function addPowers(a: Unit, b: Unit, times: number): Record<string, number> {
  const powers = { ...a.powers };
  for (const [ratio, power] of Object.entries(b.powers)) {
    powers[ratio] = (powers[ratio] ?? 0) + times * power;
    if (Math.abs(powers[ratio]) < 1e-12) delete powers[ratio];
  }
  return powers;
}

/** The unit of a × b to the power `exponent`. */
export function multiplyUnits(a: Unit, b: Unit, exponent = 1): Unit {
  const isKnown = [a, b].every((unit) => !unit.isUnknown && !(unit.isLog && isAdjusted(unit)));
  return isKnown ? { powers: addPowers(a, b, exponent) } : UNKNOWN;
}

/** The unit of a + `sign` × b. */
export function addUnits(a: Unit, b: Unit, sign: number): Unit {
  if (!a.isLog && !b.isLog) return pickUnit(a, b);
  return { powers: addPowers(a, b, sign), isLog: true };
}

/** The unit of a value that is either of two. What is set beside a price is taken for one. */
export function pickUnit(a: Unit, b: Unit): Unit {
  return isAdjusted(a) || (a.isUnknown && !isAdjusted(b)) ? a : b;
}

/** The unit of a value times a constant. */
export function scaleUnit(unit: Unit, factor: number): Unit {
  return unit.isLog ? { powers: addPowers(PURE, unit, factor), isLog: true } : unit;
}

/** The unit of the difference of two values. */
export function spreadUnit(unit: Unit): Unit {
  return unit.isLog ? PURE : unit;
}

/** The unit of one symbol's value when every symbol takes it. */
export function pinUnit(unit: Unit, symbol: string): Unit {
  const pin = (ratio: string): string => (ratio.includes(" ") ? ratio : `${ratio} of ${symbol}`);
  const powers = Object.entries(unit.powers).map(([ratio, power]) => [pin(ratio), power]);
  return { ...unit, powers: Object.fromEntries(powers) };
}

/** The unit of a user's function of a window, found by trying it on a made-up window and on twice that. */
export function measureUnit(input: Unit, bars: number, reduce: (window: Float64Array) => number): Unit {
  if (!isAdjusted(input)) return input;
  const [before, after] = [0, 1].map((doublings) =>
    reduce(
      Float64Array.from({ length: bars }, (_, bar) => {
        const value = 50 + bar / 7 + 3 * Math.sin(bar * bar);
        return input.isLog ? value + doublings : value * 2 ** doublings;
      }),
    ),
  );
  const power = input.isLog ? after - before : Math.log2(after / before);
  const whole = Math.round(power);
  return Math.abs(power - whole) < 1e-9 ? { ...input, powers: addPowers(PURE, input, whole) } : UNKNOWN;
}
