import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { formatCsv } from "../../../src/data/csv.js";
import { checkBarCount } from "../../../src/data/files/limits.js";
import { parseTable, readTable } from "../../../src/data/files/read-table.js";
import { fileWith } from "../support.js";

const columns = { date: ["date"], text: ["text"], amount: ["amount"] };
const parse = (text, options = {}) => parseTable("f.csv", Buffer.from(text), { columns, ...options });

test("any text and number survive being written and read", () => {
  const text = fc.string({ unit: fc.constantFrom(...`a,;"'=\n\r\t |é🚀#1`) }).map((cell) => cell.trim());
  const rows = fc.array(fc.tuple(fc.double({ noNaN: true, noDefaultInfinity: true }), text), {
    maxLength: 40,
  });
  const property = fc.property(rows, (written) => {
    const table = parse(formatCsv(["amount", "text"], written));
    expect(table.texts("text")).toEqual(written.map(([, cell]) => cell));
    expect([...table.numbers("amount")]).toEqual(written.map(([amount]) => amount + 0));
  });
  fc.assert(property, { numRuns: 300 });
});

test("errors give the file's own line, past titles, empty rows and texts of several lines", () => {
  const table = parse('Report\r\n\r\ntext;amount\r\n"a\r\nb";1,5\r\n;\r\nc;lots\r\n');
  expect(() => table.numbers("amount")).toThrow('f.csv, line 7: amount is "lots", which is not a number');
});

test("a quote that opens no cell is text", () => {
  const table = parse('text,amount\n"Buy" or "Sell",1\n"unclosed,2\n5" disk,3\n');
  expect(table.texts("text")).toEqual(['"Buy" or "Sell"', '"unclosed', '5" disk']);
});

test("day or month first is settled by the whole column, or else refused", () => {
  const days = (cells, options) => [...parse(`date,text\n${cells.join("\n")}`, options).days("date")];
  expect(days(["01/02/1970", "13/02/1970"])).toEqual([31, 43]);
  expect(days(["01/02/1970", "02/13/1970"])).toEqual([1, 43]);
  expect(() => days(["01/02/1970", "01/03/1970"])).toThrow(/line 2.*day first or month first/);
  expect(days(["01/02/1970"], { dateOrder: "day-first" })).toEqual([31]);
  expect(() => days(["13/02/1970", "02/14/1970"])).toThrow(/line 3.*written day-first/);
});

test("the decimal mark is settled by the whole table, or else refused", () => {
  const amounts = (rows, options) => [...parse(`text;amount\n${rows}`, options).numbers("amount")];
  expect(amounts("a;1.234\nb;2,5")).toEqual([1234, 2.5]);
  expect(amounts("0.5;1.234")).toEqual([1.234]);
  expect(() => amounts("a;1.234")).toThrow(/decimal mark or a thousands separator/);
  expect(amounts("a;1,234", { decimalMark: "," })).toEqual([1.234]);
  expect(() => amounts("a;1,5\nb;2.5")).toThrow(/line 3.*"," as its decimal mark/);
});

test.each([
  ["date,amount\n2024-01-02,1,5\n", /line 2: the row has 3 cells, and the header 2/],
  ["date,price\n2024-01-02,1\n", /no column for the amount: line 1 has "date, price"/],
  ["amount,Amount\n1,2\n", /both "amount" and "Amount"/],
  [" \n,,\n", /is empty/],
  [Buffer.from("\ufeffamount\n1", "utf16le"), /not UTF-8/],
])("%j is refused", (text, message) => {
  expect(() => parse(text, { required: ["amount"] }).numbers("amount")).toThrow(message);
});

test("compressed files are read, unless cut or beyond the limits", async () => {
  const read = (name, bytes) => readTable(fileWith(name, bytes), { columns });
  const text = Buffer.from("amount\n7\n");
  expect([...(await read("a.csv.gz", gzipSync(text))).numbers("amount")]).toEqual([7]);
  expect([...(await read("a.zip", zipSync({ "../a.csv": text }))).numbers("amount")]).toEqual([7]);
  await expect(read("a.csv.gz", gzipSync(text).subarray(0, 15))).rejects.toThrow(/cannot be unpacked/);
  const bomb = Buffer.concat(Array(60).fill(gzipSync(Buffer.alloc(1e6, "1\n"))));
  await expect(read("a.csv.gz", bomb)).rejects.toThrow(/more than 50 MB/);
  const zip = Buffer.from(zipSync({ "a.csv": text }, { level: 0 }));
  zip.writeUInt32LE(1e9, zip.indexOf("PK\x01\x02") + 24);
  await expect(read("a.zip", zip)).rejects.toThrow(/more than 50 MB/);
  expect(() => checkBarCount("The data", 50_000_001)).toThrow(/50 million bars/);
});
