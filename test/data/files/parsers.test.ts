import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatDay, parseDay } from "../../../src/data/day.js";
import { parsePlainDay, parseStamp } from "../../../src/data/files/date.js";
import { parseNumber, parsePlainNumber } from "../../../src/data/files/number.js";

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 24 });
const plainNumber = (text) => parsePlainNumber(Buffer.from(text), 0, Buffer.byteLength(text), 46);

describe("numbers", () => {
  test.each([
    ["$1,234.50", ".", 1234.5],
    ["1.234,5 €", ",", 1234.5],
    ["1\u202f234,5", ",", 1234.5],
    ["1'234.5", ".", 1234.5],
    ["12,34,567.5", ".", 1234567.5],
    ["(12.5)", ".", -12.5],
    ["−$3", ".", -3],
    ["0.25-", ".", -0.25],
    ["39.48M", ".", 39_480_000],
    ["4,224E+11", ",", 422_400_000_000],
    ["7%", ".", 0.07],
    [".5", ".", 0.5],
  ])("%s", (text, mark, value) => expect(parseNumber(text, mark)).toBe(value));

  test.each(["", "1,23.4", "1.2.3", "0x10", "1e999", "Infinity", "--1", "12 apples", "1 2"])(
    "%j is none",
    (text) => expect(parseNumber(text, ".")).toBeNaN(),
  );

  test("digits read from bytes have the bits that Number gives", () => {
    const digits = (most) => fc.stringMatching(new RegExp(`^\\d{1,${most}}$`));
    const written = fc.oneof(
      fc.tuple(digits(6), digits(15)).map((parts) => parts.join(".")),
      fc.double({ min: 0.001, max: 1e12, noNaN: true }).map(String),
      digits(22),
    );
    fc.assert(
      fc.property(written, (text) => plainNumber(text) === Number(text)),
      { numRuns: 10_000 },
    );
  });

  test("any text gives a finite number or NaN, and both readers agree", () => {
    const property = fc.property(textOf(..."0123456789.,-+e$%( )kM'"), (text) => {
      const value = parseNumber(text, ".");
      expect(Math.abs(value)).not.toBe(Infinity);
      expect([NaN, value]).toContainEqual(plainNumber(text));
    });
    fc.assert(property, { numRuns: 3000 });
  });
});

describe("dates", () => {
  test.each([
    ...["2024-03-05", "2024/3/5", "2024.03.05", "20240305", "05.03.2024", "5/3/24", "5-Mar-24", "05MAR2024"],
    ...["Mar 5, 2024", "Tuesday, March 5th, 2024", "2024年3月5日", "45356", "1709649000", "1709649000000"],
    ...["2024-03-05 00:00:00-05:00", "20240305 00:00", "Tue Mar 05 14:30:00 +0000 2024", "5/3/2024 4:00 PM"],
  ])("%s", (text) => expect(formatDay(parseStamp(text, "day-first").day)).toBe("2024-03-05"));

  test.each([
    "2023-02-29",
    "1900-02-29",
    "2024-13-01",
    "2024-03-05 25:00",
    "2024-03-05 10:00 XYZ",
    "12",
    "5 Mar",
  ])("%s is none", (text) => expect(parseStamp(text, "day-first")).toBeUndefined());

  test("every day and time survives being written and read", () => {
    const property = fc.property(
      fc.integer({ min: -90_000, max: 80_000 }),
      fc.nat(86_399_999),
      (day, clock) => {
        expect(parsePlainDay(Buffer.from(formatDay(day)), 0, 10)).toBe(day);
        const text = new Date(day * 86_400_000 + clock).toISOString().replace("Z", "-03:30");
        expect(parseStamp(text, "month-first")).toEqual({ day, clock, offset: -12_600_000 });
      },
    );
    fc.assert(property, { numRuns: 2000 });
  });

  test("any text gives a real date or nothing", () => {
    const units = [..."0123-/.: TZ+", "2024", "12", "mar", "pm", "Q1", "2024-01-02", "10:30"];
    const property = fc.property(fc.array(fc.constantFrom(...units), { maxLength: 7 }), (parts) => {
      const stamp = parseStamp(parts.join(""), "day-first");
      if (stamp) expect(parseDay(formatDay(stamp.day))).toBe(stamp.day);
    });
    fc.assert(property, { numRuns: 5000 });
  });
});
