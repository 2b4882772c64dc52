// Ordinary strategies through the public API, all in one process, each beside the fastest peer that can run it.
import { type BacktestResult, backtest, type Market } from "credence";
import { agree, type PeerTiming, report, runPeer, time } from "../harness.js";
import { flatten, gaplessPrices } from "../prices.js";
import { ROWS, type SuiteRow, TERMS } from "../suite/rows.js";

interface Answer {
  readonly timing: PeerTiming;
  /** What a unit of cash has grown to. */
  readonly growth: number;
  /** Only with stops: each closed trade's symbol id, first and last bar, and exit price. */
  readonly trades?: number[][];
}

/** The peers differ in how they pay a fee when no cash is left for it. */
const EQUITY_TOLERANCE = 0.005;
const COLUMNS = ["open", "high", "low", "close", "volume"] as const;

function askPeers(market: Market, rules: readonly string[]): Record<string, Answer[]> {
  const columns = Object.fromEntries(COLUMNS.map((name) => [name, flatten(market, name)]));
  return runPeer("suite", { rules, fee: TERMS.feeBps / 1e4, days: market.days, ...columns });
}

/** vectorbt has no stop on the bar of the entry, and takes a stop inside the bar before a sale at its open. */
function compareTrades(market: Market, { roundTrips }: BacktestResult, trades: number[][]): string {
  const theirs = new Map(
    trades.map(([id, entry, ...exit]) => [`${market.symbols[id]} ${market.dates[entry]}`, exit]),
  );
  const bars = new Map(market.dates.map((date, bar) => [date, bar]));
  const [ourExits, theirExits]: number[][] = [[], []];
  for (const { symbol, entryDate, exitDate, exitPrice, barsHeld } of roundTrips) {
    if (barsHeld === 0) continue;
    const bar = bars.get(exitDate) ?? Number.NaN;
    const open = market.securities[market.symbols.indexOf(symbol)].open?.[bar] ?? Number.NaN;
    const compared = Math.abs(exitPrice / open - 1) < 1e-12 ? 1 : 2;
    ourExits.push(...[bar, exitPrice].slice(0, compared));
    theirExits.push(...(theirs.get(`${symbol} ${entryDate}`) ?? []).slice(0, compared));
  }
  return agree("trades' days and stops' prices", ourExits, theirExits, 1e-9);
}

function compareAnswers(market: Market, result: BacktestResult, { timing, growth, trades }: Answer): string {
  if (trades) return compareTrades(market, result, trades);
  const ratio = (1 + Number(result.metrics.totalReturn)) / growth;
  return agree(`final equity of ${timing.name}`, [ratio], [1], EQUITY_TOLERANCE).replace(
    ` of ${timing.name}`,
    "",
  );
}

const geometricMean = (values: readonly number[]): string =>
  Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length).toPrecision(3);

const markets = new Map<string, Market>();
for (const { size } of ROWS) markets.set(`${size}`, markets.get(`${size}`) ?? gaplessPrices(...size));
const findMarket = ({ size }: SuiteRow): Market => markets.get(`${size}`) as Market;
const run = (row: SuiteRow, strategy = row.strategy): Promise<BacktestResult> =>
  backtest(strategy, { market: findMarket(row), ...TERMS });

// Every strategy runs before any is timed, so that none has an engine that was compiled for it alone.
for (const row of ROWS) await run(row);
const seconds: number[] = [];
for (const row of ROWS) seconds.push((await time(() => run(row))).seconds);

const ratios: number[] = [];
const vectorbtRatios: number[] = [];
for (const market of markets.values()) {
  const rows = ROWS.filter((row) => findMarket(row) === market);
  const answers = askPeers(
    market,
    rows.map(({ rule }) => rule),
  );
  for (const row of rows) {
    const ours = { seconds: seconds[ROWS.indexOf(row)] };
    const result = await run(row, row.standIn);
    const ranked = answers[row.rule].sort((a, b) => a.timing.seconds - b.timing.seconds);
    const [agreement] = ranked.map((answer) => compareAnswers(market, result, answer));
    const timings = ranked.map(({ timing }) => timing);
    const [peer, ...others] = timings;
    report({ work: row.work, ours, peer, others, target: 2, agreement });
    ratios.push(peer.seconds / ours.seconds);
    vectorbtRatios.push(
      (timings.find(({ name }) => name.includes("vectorbt"))?.seconds ?? Number.NaN) / ours.seconds,
    );
  }
}
for (const [peer, values] of [
  ["the fastest peer of each row", ratios],
  ["vectorbt", vectorbtRatios],
] as const) {
  report(
    `Against ${peer}, the suite's geometric mean is ${geometricMean(values)}x, and its worst row ${Math.min(...values).toPrecision(2)}x.`,
  );
}
