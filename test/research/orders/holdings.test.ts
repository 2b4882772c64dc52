import { expect, test } from "vitest";
import { accountFromFlags } from "../../../src/cli/account-from-flags.js";
import { readPositions } from "../../../src/index.js";
import { fileWith } from "../../data/support.js";

const fileOf = (...lines) => fileWith("positions.csv", lines.join("\r\n"));

test.each([
  [
    "a title, a row of cash and a total",
    [
      '"Positions for account 0000 as of 09:00 AM ET, 02/12/2021"',
      "",
      '"Symbol","Description","Qty (Quantity)","Price","Mkt Val (Market Value)","Security Type",',
      '"AAA","AAA FUND","40","$100.00","$4,000.00","ETFs",',
      '"Cash & Cash Investments","--","--","--","$500.00","Cash and Money Market",',
      '"Account Total","--","--","--","$4,500.00","--",',
    ],
    500,
    /Cash & Cash Investments \(500\).*line 1 .*line 6 \("Account Total"\)/,
  ],
  [
    "a table of accounts, headings within the table, and a subtotal",
    [
      ...["Account Type,Account,Ending Value", "Sample,X0,4000.00", " ", ""],
      ...["Symbol/CUSIP,Description,Quantity,Price,Ending Value", "", "X0", "Stocks "],
      ...["AAA,AAA INC ,40.0000,100.00000,4000.00", "Subtotal of Stocks,,,,4000.00,,,"],
    ],
    undefined,
    /the table from line 1 .*line 7 \("X0"\).*line 10/,
  ],
  [
    "a core position, shares in a cash account, and small print",
    [
      "Account Number,Symbol,Description,Quantity,Last Price,Current Value,Type",
      "X0,CORE**,HELD IN MONEY MARKET,,,$520.00,Cash",
      "X0,AAA,AAA INC,40,$100.00,$4000.00,Cash",
      "X0,Pending Activity,,,,-$20.00,",
      "",
      '"The data is for information only, and may be late."',
      "Downloaded on 12 February, and valid on that day alone unless you are told otherwise",
    ],
    500,
    /CORE\*\* \(520\), Pending Activity \(-20\)/,
  ],
  [
    "a sweep at a price of 1",
    [
      "Date,Symbol,Description,Quantity,Price ($),Value ($)",
      "2/12/2021,SWEEPX,BANK SWEEP,500.25,1.00,500.25",
      "2/12/2021,AAA,AAA INC,40,100.00,4000",
    ],
    500.25,
    /SWEEPX/,
  ],
  [
    "amounts with decimal commas, and cash without a symbol",
    [
      "Product,Symbol/ISIN,Amount,Closing,Local value,,Value in CHF",
      'CASH,,,,CHF,"500,00","500,00"',
      'AAA INC,AAA,40,"100,00",USD,"4000,00","3600,00"',
    ],
    500,
    /CASH \(500\)/,
  ],
  [
    "a fund's list, with its currency and a footer",
    [
      "\ufeffTicker,Name,Market Value,Shares,Price",
      'AAA,AAA INC,"4,000.00",40.00,100',
      "USD,USD CASH,500,500,100",
      " ,,,,",
      '"Small print.",,,,',
    ],
    500,
    /USD \(500\).*Small print/,
  ],
  [
    "two accounts and their transactions",
    [
      ...[
        "Account,Name,Symbol,Shares",
        "1,Total Market,AAA,30",
        "",
        "Account,Name,Symbol,Shares",
        "2,Total Market,AAA,10",
        "",
      ],
      ...["Account,Trade Date,Symbol,Shares", "1,2021-02-01,AAA,30", "1,2021-02-01,BBB,5"],
    ],
    undefined,
    /the table from line 8/,
  ],
  [
    "sections that are marked on each row, with lots",
    [
      ...["Statement,Header,Field Name,Field Value", "Statement,Data,Title,Activity Statement"],
      "Open Positions,Header,DataDiscriminator,Symbol,Quantity,Close Price,Value",
      ...[
        "Open Positions,Data,Summary,AAA,40,100,4000",
        "Open Positions,Data,Lot,AAA,40,100,4000",
        "Open Positions,Total,,,,,4000",
      ],
      ...[
        "Trades,Header,Symbol,Date/Time,Quantity",
        "Trades,Data,AAA,2021-02-01,40",
        "Fees,Header,Description,Amount",
        "Fees,Data,Data feed,-10",
      ],
    ],
    undefined,
    /line 6 .*line 9/,
  ],
])("%s", async (_, lines, cash, note) => {
  const { notes, ...positions } = await readPositions(fileOf(...lines));
  expect(positions).toEqual({ holdings: { AAA: 40 }, cash });
  expect(notes.join(" ")).toMatch(note);
});

test("shares that are only named like cash stay shares, and a short side is negative", async () => {
  const file = fileOf(
    "Symbol,Name,Quantity,Price,Side",
    "CASH,A BANK,10,50,Long",
    "COWS,CASH COWS FUND,5,30,Short",
    "USD,A FUND,2,40,Long",
  );
  expect(await readPositions(file)).toEqual({ holdings: { CASH: 10, COWS: -5, USD: 2 }, notes: [] });
});

test.each([
  [
    ["Title", "", "Symbol,Name,Quantity,Price", "AAA,A,1,5", ",CASH COWS FUND,5,30"],
    /line 5: the row has no symbol/,
  ],
  [["Symbol,Name,Quantity,Price", "", "AAA,AAA INC,--,--"], /line 3: AAA has no number of shares/],
  [["symbol,amount", "AAA,4000"], /could be shares or money/],
])("%j is refused", (lines, message) => expect(readPositions(fileOf(...lines))).rejects.toThrow(message));

test("--cash stands in place of the file's", async () => {
  const holdings = fileOf("symbol,quantity", "AAA,40", "Cash,500");
  expect((await accountFromFlags({ holdings })).cash).toBe(500);
  expect(await accountFromFlags({ holdings, cash: 0 })).toMatchObject({
    cash: 0,
    notes: { 1: expect.stringMatching(/in place/) },
  });
});
