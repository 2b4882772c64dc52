import { InputError } from "../../core/errors.js";
import { indexUpTo } from "../../data/day.js";
import type { Market } from "../../data/market.js";
import { type FieldOptions, FieldReader } from "../field-reader.js";
import { findSeries } from "../find-series.js";
import { PriceRows } from "../price-rows.js";
import { SnapshotReader } from "../snapshots.js";
import { SymbolTable } from "../symbol-table.js";
import { EarlierPrice, type Price } from "./earlier-price.js";
import { defineExpression, type Expression, type Operator } from "./expression.js";
import { adjustedBy, PURE, pinUnit, UNKNOWN, type Unit } from "./units.js";

function source(name: string, unit: Unit, start: (market: Market) => Operator["update"]): Expression {
  return defineExpression({ name, inputs: [], unit, start: (market) => ({ update: start(market) }) });
}

export function constant(value: number): Expression {
  const start = (): Operator => ({ update(): void {} });
  return defineExpression({ name: String(value), inputs: [], unit: PURE, constant: value, start });
}

/** Missing opens, highs and lows repeat the close. Missing volumes are unknown. */
export function barColumn(name: Price | "volume"): Expression {
  const latest = readLatest(name);
  return name === "volume" ? latest : { ...latest, lagged: (bars) => earlierPrice(name, bars) };
}

/** The price of `delayBars` ago, adjusted as of the latest bar. */
function earlierPrice(name: Price, delayBars: number): Expression {
  return defineExpression({
    name: `${name} before ${delayBars}`,
    inputs: [],
    unit: adjustedBy("price"),
    delayBars,
    lagged: (bars) => earlierPrice(name, delayBars + bars),
    start: (market) => new EarlierPrice(market, name, delayBars),
  });
}

function readLatest(name: Price | "volume"): Expression {
  return source(name, adjustedBy(name === "volume" ? "volume" : "price"), (market) => {
    if (name === "close") {
      const closes = PriceRows.of(market, name);
      return (output, _, { index }) => output.set(closes.row(index));
    }
    const columns = market.securities.map(
      (security) => security[name] ?? (name === "volume" ? undefined : security.close),
    );
    if (!columns.some(Boolean)) throw new InputError("Signal.volume needs volumes, and the data has none.");
    return (output, _, { bars }) => {
      for (let id = 0; id < output.length; id++) {
        const column = columns[id];
        output[id] = column && bars[id] >= 0 ? column[bars[id]] : Number.NaN;
      }
    };
  });
}

export function marketCap(): Expression {
  return source("marketCap", PURE, (market) => {
    if (
      !market.securities.some(({ snapshots }) =>
        snapshots.some((snapshot) => snapshot.marketCap !== undefined),
      )
    ) {
      throw new InputError(
        "Signal.marketCap needs market caps, and the data has none. They come from securities.csv.",
      );
    }
    const reader = SnapshotReader.of(market);
    return (output, _, { index }) => {
      for (let id = 0; id < output.length; id++) output[id] = reader.marketCap(id, index) ?? Number.NaN;
    };
  });
}

export function series(name: string): Expression {
  return source(`series ${JSON.stringify(name)}`, adjustedBy(`series ${name}`), (market) => {
    const { values, knownOn } = findSeries(market, name);
    return (output, _, { index }) => {
      output.fill(values[indexUpTo(knownOn, market.days[index])] ?? Number.NaN);
    };
  });
}

export function field(name: string, options: FieldOptions): Expression {
  const { periodsAgo, sumPeriods, maxAgeDays } = options;
  return source(
    `field ${JSON.stringify(name)} ${[periodsAgo, sumPeriods, maxAgeDays]}`,
    UNKNOWN,
    (market) => {
      const reader = FieldReader.of(market, name);
      return (output, _, { index }) => {
        for (let id = 0; id < output.length; id++) output[id] = reader.value(id, market.days[index], options);
      };
    },
  );
}

/** One symbol's value, for every symbol. */
export function pin(input: Expression, symbol: string): Expression {
  return defineExpression({
    name: `of ${JSON.stringify(symbol)}`,
    inputs: [input],
    unit: pinUnit(input.unit, symbol),
    start(market) {
      const id = SymbolTable.of(market).require(symbol, "A signal asked for");
      return { update: (output, [values]) => void output.fill(values[id]) };
    },
  });
}
