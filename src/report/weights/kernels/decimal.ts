// Writes a 64-bit float as JavaScript does: with the fewest digits that read back as the same number.
// The digits are found by Schubfach (Giulietti, "The Schubfach way to render doubles", 2020).

/** The first entry in the table of powers is that of ten to this power. */
const LEAST_POWER: i32 = -292;
const ZERO: u8 = 48;
const POINT: u8 = 46;
const MINUS: u8 = 45;
const DIGITS = memory.data(48);

/** The power of ten by which the last result of `findShortest` is to be multiplied. */
let power: i32 = 0;

/** Copies in blocks, and so may change up to 15 bytes beyond the end, which it returns. */
export function copyText(out: usize, from: usize, length: i32): usize {
  for (let i = 0; i < length; i += 16) v128.store(out + i, v128.load(from + i));
  return out + length;
}

/** The upper half of a 128-bit product. */
function multiplyHigh(a: u64, b: u64): u64 {
  const low = (a >> 32) * <u32>b + ((<u64>(<u32>a) * <u32>b) >> 32);
  const middle = <u64>(<u32>a) * (b >> 32) + <u32>low;
  return (a >> 32) * (b >> 32) + (low >> 32) + (middle >> 32);
}

/** `value` times a 128-bit fraction, with its last bit set if the product is not whole. */
function scale(fraction: usize, value: u64): u64 {
  const high = load<u64>(fraction, 8);
  const carried = multiplyHigh(load<u64>(fraction), value);
  const rest = high * value + carried;
  return (multiplyHigh(high, value) + u64(rest < carried)) | u64(rest > 1);
}

/** The digits of a finite number above zero, as a whole number. */
function findShortest(value: f64, powers: usize): u64 {
  const exponent = <i32>(reinterpret<u64>(value) >> 52);
  const fraction = reinterpret<u64>(value) & 0xfffffffffffff;
  const significand = exponent == 0 ? fraction : fraction | 0x10000000000000;
  const twos = max(exponent, 1) - 1075;
  // Just below a power of two, floats are half as far apart.
  const isPowerOfTwo = fraction == 0 && exponent > 1;
  // These multiply by log₁₀ 2, add log₁₀ ¾, and multiply by log₂ 10.
  power = (twos * 1262611 - (isPowerOfTwo ? 524031 : 0)) >> 22;
  const shift = <u64>(twos + ((-power * 1741647) >> 19) + 1);
  const entry = powers + ((-power - LEAST_POWER) << 4);

  // The number, and the ends of the interval that rounds to it, in quarters of the last digit.
  const exact = scale(entry, (4 * significand) << shift);
  const lower = scale(entry, (4 * significand - 2 + u64(isPowerOfTwo)) << shift) + (significand & 1);
  const upper = scale(entry, (4 * significand + 2) << shift) - (significand & 1);
  const below = exact >> 2;
  const tens = (below / 10) * 10;
  const hasTens = lower <= 4 * tens;
  if (below >= 10 && hasTens != 4 * tens + 40 <= upper) return hasTens ? tens : tens + 10;
  const hasBelow = lower <= 4 * below;
  if (hasBelow != 4 * below + 4 <= upper) return below + u64(!hasBelow);
  return below + u64(exact + (below & 1) > 4 * below + 2);
}

/** Splits a number into two lanes of four digits, those into lanes of two, and those into bytes. */
function storeEightDigits(out: usize, value: u32): void {
  const fours = <u64>(value / 10_000) | ((<u64>(value % 10_000)) << 32);
  const hundreds = ((fours * 10486) >> 20) & 0x7f0000007f;
  const twos = hundreds | ((fours - 100 * hundreds) << 16);
  const tens = ((twos * 103) >> 10) & 0x0f000f000f000f;
  store<u64>(out, tens | ((twos - 10 * tens) << 8) | (<u64>0x30303030 * 0x100000001));
}

function put(out: usize, character: u8): usize {
  store<u8>(out, character);
  return out + 1;
}

function putZeros(out: usize, count: i32): usize {
  for (let i = 0; i < count; i++) store<u8>(out + i, ZERO);
  return out + count;
}

/** Writes the first `whole` of some digits, and then any others after a point. */
function putDigits(out: usize, digits: usize, count: i32, whole: i32): usize {
  if (count <= whole) return putZeros(copyText(out, digits, count), whole - count);
  return copyText(put(copyText(out, digits, whole), POINT), digits + whole, count - whole);
}

function putExponent(out: usize, exponent: i32): usize {
  const count = abs(exponent) < 10 ? 1 : abs(exponent) < 100 ? 2 : 3;
  storeEightDigits(DIGITS, abs(exponent));
  return copyText(put(put(out, 101), exponent < 0 ? MINUS : 43), DIGITS + 8 - count, count);
}

/** Writes at most 25 characters, and none for a number that is not finite. Returns the end of the text. */
export function writeDecimal(start: usize, value: f64, powers: usize): usize {
  if (!Number.isFinite(value)) return start;
  if (value == 0) return put(start, ZERO);
  const out = value < 0 ? put(start, MINUS) : start;
  const shortest = findShortest(abs(value), powers);
  const leading = <u32>(shortest / 100_000_000);
  store<u8>(DIGITS, ZERO + leading / 100_000_000);
  storeEightDigits(DIGITS + 1, leading % 100_000_000);
  storeEightDigits(DIGITS + 9, <u32>(shortest - <u64>leading * 100_000_000));
  let first = 0;
  let end = 17;
  while (load<u8>(DIGITS + first) == ZERO) first++;
  while (load<u8>(DIGITS + end - 1) == ZERO) end--;

  const whole = 17 - first + power;
  if (whole > 21 || whole <= -6)
    return putExponent(putDigits(out, DIGITS + first, end - first, 1), whole - 1);
  if (whole > 0) return putDigits(out, DIGITS + first, end - first, whole);
  return copyText(putZeros(put(put(out, ZERO), POINT), -whole), DIGITS + first, end - first);
}
