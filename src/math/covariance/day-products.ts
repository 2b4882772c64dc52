import type { Linalg, Placed } from "../linalg/workspace.js";
import { mean } from "../statistics.js";

/** Windows of returns over the same days. Each is a view of a buffer that never changes, and that has one asset's returns. */
interface DatedWindows {
  readonly windows: readonly Float64Array[];
  /** The number of their last day. */
  readonly lastDay: number;
}

/**
 * For each two days of a window, the sum over the assets of the product of their returns. With many assets that is most of
 * the work of Ledoit-Wolf's estimate, and the window of the next estimate has mostly the same days and assets.
 */
export class DayProducts {
  #latest: DatedWindows | undefined;
  #products: Float64Array = new Float64Array(0);

  /** ‖S‖², where S is the covariance with T in the denominator. `days` has the same windows as rows, and may pad them. */
  squaredNorm(kernels: Linalg, days: Placed, given: DatedWindows): number {
    const size = days.columns;
    kernels.scoped(() => {
      if (!this.#roll(kernels, days, given))
        this.#products = kernels.copyOut(kernels.columnProducts(days), size * size);
    });
    this.#latest = given;
    return sumCentredSquares(this.#products, size, given.windows[0].length);
  }

  /** Moves the products on from the latest windows, unless too much has changed for that to pay. */
  #roll(kernels: Linalg, days: Placed, given: DatedWindows): boolean {
    const latest = this.#latest;
    const { length: bars } = given.windows[0];
    if (!latest || latest.windows[0].length !== bars) return false;
    const shift = given.lastDay - latest.lastDay;
    if (shift < 1 || 4 * shift > bars) return false;
    const [leavers, joiners] = [listOwn(latest, given), listOwn(given, latest)];
    if (4 * (leavers.length + joiners.length) > given.windows.length) return false;

    const size = days.columns;
    const kept = size - shift;
    const products = this.#products;
    const include = (windows: readonly Float64Array[], sign: number): void => {
      if (windows.length === 0) return;
      const theirs = kernels.f64(kernels.columnProducts(kernels.placeWindows(windows, size)), size * size);
      for (let at = 0; at < theirs.length; at++) products[at] += sign * theirs[at];
    };
    include(leavers, -1);
    for (let day = 0; day < kept; day++)
      products.copyWithin(day * size, (day + shift) * size + shift, (day + shift + 1) * size);
    include(joiners, 1);

    const newDays = kernels.placeWindows(
      given.windows.map((window) => window.subarray(bars - shift)),
      shift,
    );
    const fresh = kernels.f64(kernels.product(days, newDays, true).at, size * shift);
    for (let day = 0; day < size; day++) {
      for (let k = 0; k < shift; k++)
        products[day * size + kept + k] = products[(kept + k) * size + day] = fresh[day * shift + k];
    }
    return true;
  }
}

/** The windows of those that the `others` lack. */
function listOwn({ windows }: DatedWindows, others: DatedWindows): Float64Array[] {
  const shared = new Set(others.windows.map(({ buffer }) => buffer));
  return windows.filter(({ buffer }) => !shared.has(buffer));
}

/** Of the last `bars` rows and columns, each ÷ `bars`. Taking out each asset's mean takes out those of the rows and columns. */
function sumCentredSquares(products: Float64Array, size: number, bars: number): number {
  const first = size - bars;
  const rows = Array.from({ length: bars }, (_, day) =>
    products.subarray((first + day) * size + first, (first + day + 1) * size),
  );
  const means = Float64Array.from(rows, (row) => mean(row));
  const overall = mean(means);
  let total = 0;
  for (let day = 0; day < bars; day++) {
    const row = rows[day];
    const offset = overall - means[day];
    for (let other = 0; other < bars; other++) total += (row[other] - means[other] + offset) ** 2;
  }
  return total / (bars * bars);
}
