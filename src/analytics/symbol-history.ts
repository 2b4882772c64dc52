import type { LedgerEntry, Trade } from "../account/event-log.js";
import { latestBar, type Market, type Security } from "../data/market.js";

/** One symbol's part in a run, on some of its days. */
export interface SymbolHistory {
  /** Days since 1970. */
  readonly days: number[];
  /** The close, adjusted for splits and dividends as of the run's last day. */
  readonly prices: number[];
  readonly weights: number[];
  /** In cash and after costs, from the start of the run, with what is still held at its close. */
  readonly profits: number[];
}

interface Position {
  readonly security: Security;
  readonly history: SymbolHistory;
  readonly tradeDates: ReadonlySet<string>;
  shares: number;
  cash: number;
}

/** Replays the ledger. Each symbol in `trades` is read on every `stride`-th day, on the last, and on those of its trades. */
export function traceSymbols(
  ledger: Iterable<LedgerEntry>,
  trades: ReadonlyMap<string, readonly Trade[]>,
  { market, dates, equity }: { market: Market; dates: readonly string[]; equity: Float64Array },
  stride: number,
): Map<string, SymbolHistory> {
  const positions = new Map<string | undefined, Position>();
  for (const security of market.securities) {
    const own = trades.get(security.symbol);
    const history = { days: [], prices: [], weights: [], profits: [] };
    if (own)
      positions.set(security.symbol, {
        security,
        history,
        tradeDates: new Set(own.map(({ date }) => date)),
        shares: 0,
        cash: 0,
      });
  }
  const firstIndex = market.dates.indexOf(dates[0]);
  const lastIndex = firstIndex + dates.length - 1;
  const entries = ledger[Symbol.iterator]();
  for (let day = 0, next = entries.next(); day < dates.length; day++) {
    const due = new Set<Position>();
    for (; !next.done && next.value.date <= dates[day]; next = entries.next()) {
      const { symbol, type, quantity, cash } = next.value;
      const position = positions.get(symbol);
      if (!position) continue;
      position.shares += quantity;
      position.cash += cash;
      if (type === "delisting" || position.tradeDates.has(dates[day])) due.add(position);
    }
    const index = firstIndex + day;
    for (const position of day % stride === 0 || index === lastIndex ? positions.values() : due) {
      if (index < position.security.delistedIndex || due.has(position))
        addPoint(position, market.days[index], index, lastIndex, equity[day]);
    }
  }
  return new Map([...positions.values()].map(({ security, history }) => [security.symbol, history]));
}

function addPoint(
  { security, history, shares, cash }: Position,
  day: number,
  index: number,
  lastIndex: number,
  equity: number,
): void {
  if (index < security.firstIndex) return;
  const { close, factors } = security;
  const bar = latestBar(security, index);
  history.days.push(day);
  history.prices.push((close[bar] * factors[bar]) / factors[latestBar(security, lastIndex)]);
  history.weights.push(equity > 0 ? (shares * close[bar]) / equity : 0);
  history.profits.push(cash + shares * close[bar]);
}
