import { cpSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { formatDay } from "../../../src/data/day.js";
import { readData } from "../../../src/data/read-data.js";
import { backtest, FixedWeights, loadMarket, Strategy } from "../../../src/index.js";
import { folderWith } from "../../support/files.js";
import { dataPath, describeWithData } from "../../support/needs.js";
import { eventsOf, load, totalReturn } from "../support.js";

function zip(closes) {
  const rows = Object.entries(closes).map(
    ([day, close]) => `2020010${day} 00:00,${Array(4).fill(close * 1e4)},100`,
  );
  return zipSync({ "any.csv": Buffer.from(rows.join("\n")) });
}

test("a company keeps its symbol through a rename, and a reused ticker is two companies", async () => {
  const { securities } = await load({
    "equity/usa/daily/old.zip": zip({ 2: 70, 3: 70 }),
    "equity/usa/daily/new.zip": zip({ 2: 5, 3: 6, 6: 10, 7: 9 }),
    "equity/usa/map_files/new.csv": "20200102,old,Q\n20200103,old,Q\n20501231,new,Q",
    "equity/usa/map_files/new.1.csv": "20200102,new\n20200103,new",
    "equity/usa/factor_files/new.csv":
      "20200102,0.9,0.1428571,1\n20200103,0.9,0.1428571,70\n20200106,0.9,1,10\n20501231,1,1,0",
  });
  const [renamed, delisted] = securities;
  expect([renamed.symbol, ...renamed.close, renamed.delistedOn]).toEqual(["NEW", 70, 70, 10, 9, undefined]);
  expect(eventsOf(renamed)).toEqual([
    [2, 7, 0],
    [3, 1, 1],
  ]);
  expect([delisted.symbol, ...delisted.close, formatDay(delisted.delistedOn)]).toEqual([
    "NEW.1",
    5,
    6,
    "2020-01-04",
  ]);
});

const inZip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const SPLIT = "20200103,1,0.5,70\n20501231,1,1,0";

test.each([
  ["alone", {}, []],
  ["unpacked beside themselves", { "equity/usa/factor_files/new.csv": SPLIT }, []],
  [
    "beside an older file",
    { "equity/usa/factor_files/new.csv": "20501231,1,1,0" },
    [expect.stringMatching(/differ from it: new.csv/)],
  ],
])("QuantConnect's latest zips of map and factor files are read %s", async (_, loose, notes) => {
  const market = await load({
    "equity/usa/daily/old.zip": zip({ 2: 70, 3: 70 }),
    "equity/usa/daily/new.zip": zip({ 6: 35 }),
    "equity/usa/map_files/map_files_20200107.zip": inZip({
      "new.csv": "20200102,old\n20200103,old\n20501231,new",
    }),
    "equity/usa/factor_files/factor_files_20200102.zip": inZip({ "new.csv": "20501231,1,1,0" }),
    "equity/usa/factor_files/factor_files_20200107.zip": inZip({ "new.csv": SPLIT }),
    ...loose,
  });
  expect([market.symbols, eventsOf(market.securities[0]), market.notes]).toEqual([
    ["NEW"],
    [[2, 2, 0]],
    notes,
  ]);
});

test.each(["1,inf", "1,1.6e+06", "0,50"])(
  "the factors %s are skipped, and the symbol starts after them",
  async (factors) => {
    const { dates, securities, notes } = await load({
      "daily/a.zip": zip({ 2: 1, 3: 1, 6: 70, 7: 70, 8: 35 }),
      "factor_files/a.csv": `20200103,${factors},1\n20200107,1,0.5,70\n20501231,1,1,0`,
    });
    expect([dates[0], eventsOf(securities[0])]).toEqual(["2020-01-06", [[2, 2, 0]]]);
    expect(notes).toEqual([expect.stringMatching(/A starts here/)]);
  },
);

test("another market, a fifth column and empty files are read", async () => {
  const { securities } = await load({
    "equity/india/daily/a.zip": zip({ 3: 70, 6: 35 }),
    "equity/india/daily/b.zip": zip({ 3: 5, 6: 5 }),
    "equity/india/factor_files/a.csv": "20200103,1,0.5,70,qq\n20501231,1,1,0",
    "equity/india/factor_files/b.csv": "",
    "equity/india/map_files/b.csv": "\n",
  });
  expect(securities.map(eventsOf)).toEqual([[[1, 2, 0]], []]);
  const two = { "equity/india/daily/a.zip": zip({ 3: 1 }), "equity/hkfe/daily/a.zip": zip({ 3: 1 }) };
  await expect(load(two)).rejects.toThrow(/several of Lean's markets/);
});

test("a zip is not read without its factors", async () => {
  const folder = folderWith({ "daily/a.zip": zip({ 2: 70 }), "factor_files/a.csv": "20501231,1,1,0" });
  await expect(loadMarket(`${folder}/daily/a.zip`)).rejects.toThrow(/part of Lean's folder/);
});

describeWithData("Lean's own folder", () => {
  test.each(["AAPL", "AIG"])("holding %s gives the return that its factors imply", async (symbol) => {
    const market = await loadMarket(dataPath("lean"), { symbols: [symbol], cache: false });
    const [security] = market.securities;
    const file = dataPath("lean/equity/usa/factor_files", `${symbol.toLowerCase()}.csv`);
    const [, price, split] = readFileSync(file, "utf8").split("\n")[0].split(",").map(Number);
    const implied = security.close.at(-1) / (security.close[0] * price * split);
    expect((1 + totalReturn(security)) / implied).toBeCloseTo(1, 5);

    class Hold extends Strategy {
      portfolio = new FixedWeights({ [symbol]: 1 });
      rebalance = "daily";
    }
    const { equity } = await backtest(Hold, { market, fractional: true, feeBps: 0, slippageBps: 0 });
    const sinceFirstWeek = (implied * security.close[0]) / security.close[5];
    expect(equity.at(-1) / equity[5] / sinceFirstWeek).toBeCloseTo(1, 2);
  });

  test("without the factor files, every split is a fault", async () => {
    const folder = folderWith();
    cpSync(dataPath("lean"), folder, { recursive: true, filter: (path) => !path.endsWith("factor_files") });
    const proposed = (await readData(folder, { cache: false })).findings.map(({ symbol, row }) => [
      symbol,
      row?.day,
      row?.split,
    ]);
    const splits = (await loadMarket(dataPath("lean"), { cache: false })).securities.flatMap(
      ({ symbol, actions }) =>
        actions
          .filter(({ split }) => Math.abs(split - 1) > 0.01)
          .map(({ day, split }) => [symbol, day, split]),
    );
    expect(splits).toHaveLength(17);
    expect(proposed).toEqual(expect.arrayContaining(splits));
  });

  test("Google's two classes and the two owners of FB are kept apart", async () => {
    const symbols = ["FB", "FB.1", "GOOG", "GOOGL"];
    const { securities } = await loadMarket(dataPath("lean"), { symbols, cache: false });
    expect(securities.map(({ days }) => formatDay(days[0]))).toEqual([
      "2012-05-18",
      "1999-09-29",
      "2014-03-27",
      "2004-08-19",
    ]);
  });
});
