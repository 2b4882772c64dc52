import { join } from "node:path";
import { expect, test } from "vitest";
import { FixedWeights, readFills, writeReport } from "../../../src/index.js";
import { pageDataAt } from "../../report/support.js";
import { credence, folderWith } from "../../support/files.js";
import { barsOf, FREE, ordersOn, strategyWith } from "../../support/runs.js";
import { contentsOf, newAccount } from "./support.js";

const flat = (price) => Array(6).fill(price);
const halves = strategyWith(() => ({ portfolio: new FixedWeights({ A: 0.5, B: 0.5 }) }));
const held = ({ positions }) => Object.fromEntries(positions.map(({ symbol, held }) => [symbol, held]));

async function openHalves() {
  const call = newAccount(halves, { A: flat(10), B: flat(20) }, { cash: 1000, ...FREE });
  await call(0);
  return call;
}

const bought = { date: "2020-01-02", symbol: "A", quantity: 40, price: 10.1, fee: 1 };

test("a broker's fills stand in for the simulated ones, once, and the page shows the slippage", async () => {
  const call = await openHalves();
  const evening = await call(1, { fills: [bought] });
  expect([held(evening), evening.cash, evening.orders]).toEqual([{ A: 40 }, 595, []]);
  expect(evening.slippage).toEqual([{ ...bought, simulatedPrice: 10, slippage: expect.closeTo(4, 9) }]);
  expect(evening.notes.join()).toMatch(/order for 10 A undone.*order for 25 B undone/);
  const before = contentsOf(call.folder);
  await call(1, { fills: [bought] });
  expect(contentsOf(call.folder)).toEqual(before);

  const later = await call(3, {
    fills: [{ ...bought, date: "2020-01-06", symbol: "b", price: 20, quantity: 5 }, bought],
  });
  expect([held(later), later.divergedOn]).toEqual([{ A: 40, B: 5 }, undefined]);
  const { blocks } = pageDataAt(writeReport(folderWith(), later)).sections.find(
    ({ title }) => title === "Slippage",
  );
  expect(blocks[0].text).toContain("100.0 bp worse");
});

test.each([
  ["of a recorded day", "2020-01-02"],
  ["a day after its simulated fill", "2020-01-03"],
])("a fill %s corrects the account without rewriting it", async (_, date) => {
  const call = await openHalves();
  await call(1);
  const recorded = call.read("ledger.csv");
  const fills = [
    { ...bought, date, quantity: 30 },
    { ...bought, date, quantity: 10, fee: 0 },
  ];
  if (date === "2020-01-02") expect((await call(1, { fills })).notes.join()).toContain("on its next day");
  await call(2, date === "2020-01-02" ? {} : { fills });
  const evening = await call(3, { fills });
  expect(call.read("ledger.csv").startsWith(recorded)).toBe(true);
  expect([held(evening), evening.cash]).toEqual([{ A: 40, B: 25 }, expect.closeTo(95, 9)]);
  expect(evening.result.pnl.find(({ symbol }) => symbol === "A").pnl).toBeCloseTo(-5, 9);
});

test("an entry's exits follow the real fills, in whatever order they are listed", async () => {
  const strategy = strategyWith(() => ({
    onBar: ordersOn({ 0: [{ symbol: "A", quantity: 10, stopLoss: 95, takeProfit: 120 }] }),
  }));
  const call = newAccount(strategy, { A: barsOf([100, 100, 100, 100], [100, 100, 94, 99]) }, FREE);
  await call(0);
  const fill = (quantity, price) => ({ date: "2020-01-02", symbol: "A", quantity, price });
  const { orders, fills } = await call(1, { fills: [fill(-3, 94.5), fill(8, 100)] });
  expect(fills.map(({ quantity }) => quantity)).toEqual([8, -3]);
  expect(orders).toMatchObject([
    { stop: 95, quantity: -5 },
    { limit: 120, quantity: -5 },
  ]);
});

test("fills that cannot be right are refused, and those outside the account's days are said", async () => {
  const call = await openHalves();
  await expect(call(1, { fills: [{ ...bought, price: 1010 }] })).rejects.toThrow(
    "Check its date, its currency",
  );
  await expect(call(1, { fills: [{ ...bought, symbol: "Z" }] })).rejects.toThrow("The fills have Z");
  const { notes } = await call(1, {
    fills: [bought, { ...bought, date: "2019-05-05" }, { ...bought, date: "2021-05-05" }],
  });
  expect(notes.join()).toMatch(/when the account opened, are left out.*Fills after 2020-01-02/);
});

const TRADES = [
  { date: "2024-03-14", symbol: "AAA", quantity: 1200, price: 10.5, fee: 1 },
  { date: "2024-03-15", symbol: "BBB", quantity: -5, price: 20, fee: 0.5 },
];

test.each([
  ["signed", "date,symbol,quantity,price,fee\n2024-03-14,AAA,1200,10.5,1\n2024-03-15,BBB,-5,20,0.5\n", 0],
  [
    "European",
    "Trades\n\nDate;Side;Ticker;Shares;Price;Commission\n14.03.2024;BUY;AAA;1.200;10,50;1\n15.03.2024;Sell;BBB;5;20;0,5\n",
    1,
  ],
  [
    "with dividends and a total",
    `"Date","Action","Symbol","Description","Quantity","Price","Fees & Comm","Amount"
"03/14/2024","Buy","AAA","AAA INC","1,200","$10.50","$1.00","-$12,601.00"
"03/15/2024 as of 03/14/2024","Cash Dividend","AAA","AAA INC","","","","$3.00"
"03/15/2024","Sell Short","BBB","BBB INC","5","$20.00","$0.50","$99.50"
"Transactions Total","","","","","","","-$12,498.50"`,
    1,
  ],
  [
    "in words",
    `Run Date,Action,Symbol,Type,Quantity,Price ($),Commission ($),Fees ($),Settlement Date
03/14/2024,YOU BOUGHT SHORT TERM FUND (AAA) (Cash),AAA,Cash,1200,10.5,0.75,0.25,03/18/2024
03/15/2024,YOU SOLD BEST BUY (BBB) (Cash),BBB,Cash,-5,20,,0.5,03/19/2024`,
    0,
  ],
  [
    "in sections",
    `Statement,Header,Field Name,Field Value
Statement,Data,Title,Activity Statement
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,C. Price,Comm/Fee
Trades,Data,Order,Stocks,USD,AAA,"2024-03-14, 09:30:01","1,200",10.5,11,-1
Trades,SubTotal,,Stocks,USD,AAA,,"1,200",,,-1
Trades,Data,Order,Stocks,USD,BBB,"2024-03-15, 15:59:00",-5,20,21,-0.5
Trades,Data,ClosedLot,Stocks,USD,BBB,2024-01-02,5,18,,`,
    1,
  ],
])("reads an export: %s", async (_, text, noteCount) => {
  const { fills, notes } = await readFills(join(folderWith({ "fills.csv": text }), "fills.csv"));
  expect(fills).toEqual(TRADES);
  expect(notes).toHaveLength(noteCount);
});

test.each(["Kauf", ""])("a side of %j is refused, and not skipped", async (side) => {
  const folder = folderWith({
    "fills.csv": `date,side,symbol,quantity,price\n2024-03-14,${side},AAA,1,10\n`,
  });
  await expect(readFills(join(folder, "fills.csv"))).rejects.toThrow('is not a side. Write "buy" or "sell"');
});

test("the command keeps its first call's flags, says stale data first, and takes fills", () => {
  const rows = (count) =>
    ["date,close", ...["02", "03", "06"].slice(0, count).map((day) => `2020-01-${day},10`), ""].join("\n");
  const cwd = folderWith({
    "s.ts":
      'import { EqualWeight, Strategy } from "credence"; export default class S extends Strategy { portfolio = new EqualWeight(); }',
    "data/A.csv": rows(3),
    "data/B.csv": rows(2),
    "fills.csv": "date,symbol,quantity,price\n2020-01-03,A,7,10.5\n",
  });
  const call = (...flags) =>
    credence(["paper", "s.ts", "--data", "data", "--account", "account", ...flags], { cwd });
  const opened = call(
    "--cash",
    "1000",
    "--fee-bps",
    "0",
    "--slippage-bps",
    "0",
    "--to",
    "2020-01-02",
    "--json",
  );
  expect(JSON.parse(opened.stdout)).toMatchObject({
    date: "2020-01-02",
    equity: 1000,
    orders: [{ symbol: "A", quantity: 50 }, { symbol: "B" }],
  });
  const { stdout, status } = call("--fills", "fills.csv", "--out", "results");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Stale data.*B on 2020-01-03.*926\.50 in cash.*500\.0 bp worse.*no orders tonight/s,
  );
});
