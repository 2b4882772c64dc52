import { InputError } from "../core/errors.js";
import { listNames } from "../core/lists.js";
import type { Market, Series } from "../data/market.js";

export function findSeries({ series }: Market, name: string): Series {
  const found = series.find((entry) => entry.name === name);
  if (found) return found;
  const names = listNames(series.map((entry) => entry.name));
  throw new InputError(`The data has no series "${name}". Its series are: ${names}.`);
}
