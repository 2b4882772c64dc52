import { expect, test } from "vitest";
import { formatCsv } from "../../../src/data/csv.js";
import {
  backtest,
  InsightWeighting,
  loadMarket,
  SentimentAlpha,
  Strategy,
  sampleMarket,
} from "../../../src/index.js";
import { Random } from "../../../src/math/random.js";
import { checkAlphaContract } from "../../../src/testing.js";
import RegimesAndSentiment from "../../../strategies/regimes-and-sentiment.js";
import { headlines, TINY_BERT } from "../../learn/text/support.js";
import { fixture, folderWith } from "../../support/files.js";
import { dataPath, describeWithData } from "../../support/needs.js";

const DATES = [
  "2021-03-11",
  "2021-03-12",
  "2021-03-15",
  "2021-03-16",
  "2021-11-05",
  "2021-11-08",
  "2021-11-09",
];

async function insightsFrom(header, posts) {
  const prices = formatCsv(
    ["date", "close"],
    DATES.map((date) => [date, 10]),
  );
  const market = await loadMarket(
    folderWith({ "prices/A.csv": prices, "posts.csv": formatCsv(header, posts) }),
  );
  class Mood extends Strategy {
    alphas = [
      new SentimentAlpha({ model: TINY_BERT, threads: 1, minPosts: 1, windowBars: 1, baselineBars: 0 }),
    ];
    portfolio = new InsightWeighting();
    rebalance = "daily";
  }
  return (await backtest(Mood, { market })).insights;
}

test.each([
  ["2021-03-12T20:59:00Z", "2021-03-12"],
  ["2021-03-12T21:01:00Z", "2021-03-15"],
  ["2021-03-15T19:59:00Z", "2021-03-15"],
  ["2021-03-15T20:01:00Z", "2021-03-16"],
  ["2021-11-05T20:01:00Z", "2021-11-08"],
  ["2021-11-08T20:01:00Z", "2021-11-08"],
  ["2021-11-08 16:01", "2021-11-09"],
  ["2021-03-11", "2021-03-12"],
])("a post of %s first counts on %s", async (timestamp, date) => {
  const insights = await insightsFrom(["timestamp", "symbol", "score"], [[timestamp, "A", 0.5]]);
  expect(insights.map((insight) => insight.date)).toEqual([date]);
});

test("raw posts of every shape are scored, beside those that have a score", async () => {
  const { texts, tiny } = fixture("sentiment");
  const posts = [["", ""], ["given", 1], ...texts.map((text) => [text, ""])];
  const header = ["timestamp", "symbol", "text", "score"];
  const [insight] = await insightsFrom(
    header,
    posts.map((post) => ["2021-03-11", "A", ...post]),
  );
  const mean = tiny.reduce((total, score) => total + score, 1) / (texts.length + 1);
  expect(insight.score).toBeCloseTo(Math.tanh(mean / 0.2), 4);
});

test("cashtags stand in for a symbol column", async () => {
  const posts = [
    ["2021-03-11", "$a is up", 1],
    ["2021-03-12", "$AB is up", 1],
  ];
  expect(await insightsFrom(["timestamp", "text", "score"], posts)).toMatchObject([
    { symbol: "A", date: "2021-03-12" },
  ]);
});

test.each([
  ["scored posts", {}, true],
  ["the study's recipe", { recipe: "study" }, true],
  ["raw posts", { model: TINY_BERT, threads: 1 }, false],
])("the contract holds for %s", async (_, options, isScored) => {
  const sample = sampleMarket({ symbols: 6, years: 1 });
  const random = new Random("posts");
  const { texts } = headlines();
  const securities = sample.securities.map((security) => {
    const { symbol, days } = security;
    const posts = {
      symbol,
      times: Float64Array.from(days, (day) => day * 86_400_000),
      knownOn: days,
      texts: Array.from(days, () => texts[random.integer(texts.length)]),
      scores: Float64Array.from(days, () => (isScored ? 2 * random.uniform() - 1 : Number.NaN)),
    };
    return { ...security, posts };
  });
  await checkAlphaContract(() => new SentimentAlpha(options), { market: { ...sample, securities } });
});

describeWithData("regimes and sentiment", () => {
  test("runs on StockNet from raw tweets", async () => {
    const market = await loadMarket(dataPath("stocknet"), { symbols: ["BA", "PG"] });
    const options = { market, from: "2015-10-01", to: "2015-12-31", param: { model: TINY_BERT } };
    const { insights } = await backtest(RegimesAndSentiment, options);
    expect(insights.filter(({ alpha, date }) => alpha === "sentiment" && date >= options.from)).toHaveLength(
      6,
    );
  });
});
