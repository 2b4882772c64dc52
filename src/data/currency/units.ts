import * as z from "zod";

const SUBUNITS = new Map<string | undefined, [currency: string, subunits: number]>([
  ["GBp", ["GBP", 100]],
  ["GBX", ["GBP", 100]],
  ["ZAc", ["ZAR", 100]],
  ["ZAC", ["ZAR", 100]],
  ["ILA", ["ILS", 100]],
  ["USX", ["USD", 100]],
  ["KWF", ["KWD", 1000]],
]);

/** The currency of a quoted unit, and how many of that unit make one of it: `GBp` is GBP and 100. */
export function mainUnit<Code extends string | undefined>(
  quoted: Code,
): [currency: string | Code, subunits: number] {
  return SUBUNITS.get(quoted) ?? SUBUNITS.get(quoted?.toUpperCase()) ?? [quoted?.toUpperCase() ?? quoted, 1];
}

export function isCurrency(code: string): boolean {
  return /^[A-Za-z]{3}$/.test(code);
}

export function isSameUnit(a: string, b: string): boolean {
  return mainUnit(a).join() === mainUnit(b).join();
}

export const currencySchema = z.string().refine(isCurrency, "must be a currency's code, such as USD");
