type Figure = number | null | undefined;

const UNDEFINED = "n/a";

/** With thousands separators and no negative zero. */
export function formatNumber(value: Figure, digits = 2): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return UNDEFINED;
  const [whole, decimals] = Math.abs(value).toFixed(digits).split(".");
  const text = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (decimals ? `.${decimals}` : "");
  return value < 0 && /[1-9]/.test(text) ? `-${text}` : text;
}

export function formatPercent(value: Figure, digits = 1): string {
  const text = formatNumber(typeof value === "number" ? value * 100 : value, digits);
  return text === UNDEFINED ? text : `${text}%`;
}

export function formatPrice(price: number): string {
  return formatNumber(price, price < 1 ? 4 : 2);
}

/** The decimals that are shown of a part of a share. */
export const SHARE_DIGITS = 6;

export function formatShares(quantity: number): string {
  return formatNumber(quantity, Number.isInteger(quantity) ? 0 : SHARE_DIGITS);
}

export function formatSide(quantity: number): string {
  return quantity < 0 ? "sell" : "buy";
}

/** Such as "1 run" and "1,200 runs". */
export function counted(count: number, thing: string): string {
  return `${formatNumber(count, 0)} ${thing}${count === 1 ? "" : "s"}`;
}

/** JSON has no Infinity, which is how a parameter lifts a limit, so that is written as text. */
export function infinityAsText<Value>(value: Value): Value | string {
  return value === Infinity || value === -Infinity ? String(value) : value;
}

/** Typed arrays are written as plain ones. */
export function formatJson(value: object): string {
  return JSON.stringify(
    value,
    (_, entry) => (entry instanceof Float64Array ? [...entry] : infinityAsText(entry)),
    2,
  );
}
