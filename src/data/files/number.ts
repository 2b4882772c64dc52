export type DecimalMark = "." | ",";

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const MISSING = /^(|[.\-–—]|--|null|nan|nat|none|nil|nd|n\.?\/?a\.?|#n\/a|#n\/a n\/a|<na>|\\n)$/i;
const CURRENCY = /^(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3} )|(?:\p{Sc}| [A-Z]{3})$/u;
const EXPONENTS: Readonly<Record<string, number>> = { "%": -2, k: 3, m: 6, b: 9, bn: 9, t: 12 };
const WRITTEN = /^(\d[\d.,' ]*?|[.,]\d+)(?:e([+-]?\d{1,3})| ?(%|k|m|bn?|t))?$/i;
const DIGITS: Readonly<Record<DecimalMark, RegExp>> = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d*))?$/,
};

/** Whether a cell is one of the usual ways to write "no value". */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** Reads a number as people write it: `$1,234.50`, `1.234,5 €`, `(12)`, `39.48M`, `1e-3`, `5%`. NaN if it is none. */
export function parseNumber(text: string, mark: DecimalMark): number {
  if (text.length > 64) return NaN;
  const plain = text.replace(/\s/g, " ").replace(/[−–]/g, "-").replaceAll("’", "'");
  const negated = /^\((.*)\)$|^(\d.*)-$/.exec(withoutCurrency(plain));
  const signed = negated ? `-${negated[1] ?? negated[2]}` : withoutCurrency(plain);
  const written = WRITTEN.exec(withoutCurrency(signed.replace(/^[+-]/, "")));
  const digits = written && DIGITS[mark].exec(written[1]);
  if (!written || !digits) return NaN;
  const exponent = written[2] ?? EXPONENTS[written[3]?.toLowerCase()] ?? 0;
  const value = Number(`${digits[1].replace(/\D/g, "")}.${digits[2] ?? ""}0e${exponent}`);
  if (!Number.isFinite(value)) return NaN;
  return signed[0] === "-" ? -value : value;
}

function withoutCurrency(text: string): string {
  return text.replace(CURRENCY, "").trim();
}

/** The only decimal mark under which a cell is a number; undefined for `12`, `1.234` and text. */
export function detectDecimalMark(text: string): DecimalMark | undefined {
  const withPoint = !Number.isNaN(parseNumber(text, "."));
  const withComma = !Number.isNaN(parseNumber(text, ","));
  if (withPoint === withComma) return undefined;
  return withPoint ? "." : ",";
}

/**
 * Reads digits with at most one decimal mark straight from bytes, to the same bits as `parseNumber`.
 * NaN for anything else.
 */
export function parsePlainNumber(bytes: Uint8Array, start: number, end: number, markByte: number): number {
  let leading = 0;
  let markAt = -1;
  let i = start;
  for (const exactEnd = Math.min(end, start + 15); i < exactEnd; i++) {
    const digit = bytes[i] - 48;
    if (digit >>> 0 <= 9) leading = leading * 10 + digit;
    else if (bytes[i] === markByte && markAt < 0 && i > start) markAt = i;
    else return NaN;
  }
  if (end <= start || end - start > 22) return NaN;
  const divisor = markAt < 0 ? 1 : POWERS_OF_TEN[end - markAt - 1];
  if (i === end) return leading / divisor;
  const scale = POWERS_OF_TEN[end - i];
  let trailing = 0;
  for (; i < end; i++) {
    const digit = bytes[i] - 48;
    if (digit >>> 0 > 9) return NaN;
    trailing = trailing * 10 + digit;
  }
  // The digits exceed 53 bits, so one step of long division recovers what rounding lost.
  const high = leading * scale;
  const quotient = high / divisor;
  const remainder = high - quotient * divisor - productError(quotient, divisor);
  return quotient + (remainder + productError(leading, scale) + trailing) / divisor;
}

/** The exact a × b less its rounded value (Dekker, 1971). */
function productError(a: number, b: number): number {
  const aHigh = a * 134_217_729 - (a * 134_217_729 - a);
  const bHigh = b * 134_217_729 - (b * 134_217_729 - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** A split may be written as `4:1` or `4/1`. */
export function parseSplit(text: string, mark: DecimalMark): number {
  const [after, before = "1", ...rest] = text.split(/\s*(?:[:/]|-?for-?)\s*/);
  const ratio = parseNumber(after, mark) / parseNumber(before, mark);
  return rest.length === 0 && Number.isFinite(ratio) ? ratio : NaN;
}
