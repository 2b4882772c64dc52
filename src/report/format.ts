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
