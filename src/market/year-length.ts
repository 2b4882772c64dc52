const DAYS_PER_YEAR = 365.25;
const EXCHANGE_BARS = 252;
/** Exchanges trade on 238 to 262 days a year. */
const EXCHANGE_TOLERANCE = 0.06;
/** The bars that a short run may lose to one long holiday, or gain by ending just before a weekend. */
const HOLIDAY_BARS = 6;
const WEEKEND_BARS = 1.5;
/** Every day, week, fortnight, month, quarter, half-year and year. */
const REGULAR_BARS = [365, 52, 26, 12, 4, 2, 1];
const REGULAR_TOLERANCE = 0.02;
/** Fewer days than this say too little of their spacing, so their neighbours in the calendar are counted too. */
const FEWEST_DAYS = 10;

/** How many bars make a year, among the days from one calendar index to another. */
export function measureBarsPerYear(calendar: Int32Array, first = 0, last = calendar.length - 1): number {
  const start = Math.max(Math.min(first, last + 1 - FEWEST_DAYS), 0);
  const days = calendar.subarray(start, Math.max(last + 1, start + FEWEST_DAYS));
  if (isExchangeCalendar(days)) return EXCHANGE_BARS;
  const rate = (DAYS_PER_YEAR * (days.length - 1)) / (days[days.length - 1] - days[0]);
  return REGULAR_BARS.find((bars) => Math.abs(rate / bars - 1) <= REGULAR_TOLERANCE) ?? rate;
}

function isExchangeCalendar(days: Int32Array): boolean {
  const bars = days.length - 1;
  const span = days[bars] - days[0];
  if (span === bars) return days.length <= 5;
  const expected = (EXCHANGE_BARS * span) / DAYS_PER_YEAR;
  const allowed = EXCHANGE_TOLERANCE * expected;
  return (
    bars <= expected + allowed + WEEKEND_BARS &&
    bars + Math.min(HOLIDAY_BARS, 0.4 * bars + 1) >= expected - allowed
  );
}
