import { expect, test } from "vitest";
import { checkAlphaContract } from "../../../src/testing.js";
import { alphaOf } from "../../support/runs.js";

const scoring = (scoreOf) =>
  alphaOf(
    (slice) => slice.symbols.map((symbol, i) => ({ symbol, score: Math.tanh(scoreOf(symbol, slice, i)) })),
    { warmUpBars: 21 },
  );

test("an honest alpha passes", () =>
  checkAlphaContract(() => scoring((symbol, { history }) => history.trailingReturn(symbol, 20))));

test("an alpha that peeks one bar ahead in data of its own fails", async () => {
  const peeking = (market) =>
    scoring(
      (symbol, { history }) =>
        (market.securities[market.symbols.indexOf(symbol)].close[history.barCount(symbol)] ?? 0) / 1000,
    );
  await expect(checkAlphaContract(peeking)).rejects.toThrow(/changes its score.*when the data after/);
});

test("so does one that is unseeded, depends on the order of symbols, or says nothing", async () => {
  await expect(checkAlphaContract(() => scoring(Math.random))).rejects.toThrow(/when run again/);
  await expect(checkAlphaContract(() => scoring((_, __, i) => i))).rejects.toThrow(/symbols are reversed/);
  await expect(checkAlphaContract(() => alphaOf(() => []))).rejects.toThrow(/no insights/);
});
