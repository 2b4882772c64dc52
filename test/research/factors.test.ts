import { describe, expect, test } from "vitest";
import { compare, FixedWeights, loadMarket, marketFromArrays, sampleMarket } from "../../src/index.js";
import { readFactor } from "../../src/research/factors.js";
import { runCommand } from "../support/command.js";
import { fixture, folderWith } from "../support/files.js";
import { FREE, strategyWith } from "../support/runs.js";

const { factors, outcomes, coefficients, errors, rSquared } = fixture("newey-west");
const near = (values) => values.map((value) => expect.closeTo(value, 7));

/** A's returns above RF are the fixture's outcomes. The factors are in Kenneth French's layout, with momentum apart. */
function dataFolder(dates, stamp) {
  let price = 100;
  const prices = [100, ...outcomes.map((value) => (price *= 1 + value + 0.0001))];
  const table = (heading, columns) =>
    [
      "This file was created using the 202412 CRSP database.",
      "",
      `,${heading}`,
      ...outcomes.map((_, t) =>
        [stamp(dates[t + 1]), ...columns.map((column) => (100 * column[t]).toFixed(2).padStart(8))].join(","),
      ),
      "",
      "Copyright 2024 Eugene F. Fama and Kenneth R. French",
    ].join("\n");
  const first = (text) =>
    text.replace(
      /\n(?=\d)/,
      `\n${stamp(dates[0])}${",    0.00".repeat(text.split("\n")[2].split(",").length - 1)}\n`,
    );
  return folderWith({
    "data/prices/A.csv": [
      "date,open,close",
      ...prices.map((close, t) => `${dates[t]},${prices[t - 1] ?? 100},${close}`),
    ].join("\n"),
    "data/series/F-F_Factors.csv": first(
      table("Mkt-RF,SMB,RF", [factors[0], factors[1], outcomes.map(() => 0.0001)]),
    ),
    "data/series/F-F_Momentum.csv": first(table("Mom   ", [factors[2]])),
    ...Object.fromEntries(
      Object.entries({ All: 1, Half: 0.5 }).map(([name, A]) => [
        `${name}.ts`,
        `import { FixedWeights, Strategy } from "credence";
        export default class ${name} extends Strategy {
          portfolio = new FixedWeights({ A: ${A} });
        }`,
      ]),
    ),
  });
}

const { dates: weekdays } = marketFromArrays({ A: new Array(151).fill(1) });
const monthEnds = weekdays.map((_, month) =>
  new Date(Date.UTC(2000, month + 1, 0)).toISOString().slice(0, 10),
);
const holding = strategyWith(() => ({ portfolio: new FixedWeights({ A: 1 }) }));

describe.each([
  ["daily", weekdays, 8, 252],
  ["monthly", monthEnds, 6, 12],
])("on %s factors", async (_, dates, digits, perYear) => {
  const folder = () => dataFolder(dates, (date) => date.replaceAll("-", "").slice(0, digits));
  const regress = async (names, to) =>
    compare(holding, {
      market: await loadMarket(`${folder()}/data`),
      factors: names,
      baselines: false,
      fractional: true,
      to,
      ...FREE,
    });

  test("the regression and its errors are those of statsmodels", async () => {
    const { riskFree, portfolios } = (await regress(["Mkt-RF", "SMB", "Mom"])).factors;
    const [{ alpha, alphaError, loadings, ...fit }] = portfolios;
    expect([alpha / perYear, ...loadings.map(({ beta }) => beta)]).toEqual(near(coefficients));
    expect([alphaError / perYear, ...loadings.map(({ error }) => error)]).toEqual(near(errors));
    expect({ riskFree, ...fit }).toMatchObject({
      riskFree: "RF",
      observations: 150,
      rSquared: expect.closeTo(rSquared, 7),
    });
  });

  test("an unknown factor, a repeated one and too short a run are refused", async () => {
    await expect(regress(["HML"])).rejects.toThrow(/factor HML is not in the data. Its series are: .*Mom/);
    await expect(regress(["SMB", "RF"])).rejects.toThrow("constant or follows from the others");
    await expect(regress(["SMB"], dates[5])).rejects.toThrow("share 5 returns");
  });
});

test("a month's factor is left out until the month ends, in a market that trades at weekends", () => {
  const lastLevel = (length) => {
    const dates = Array.from({ length }, (_, i) => `2021-01-${String(i + 1).padStart(2, "0")}`);
    const market = marketFromArrays({ A: new Array(length).fill(1) }, { dates });
    const series = [
      { name: "F", period: "month", days: market.days.slice(0, 1), values: Float64Array.of(10) },
    ];
    return readFactor({ ...market, series }, "F").levels.at(-1);
  };
  // The 29th is the month's last weekday.
  expect([lastLevel(29), lastLevel(31)]).toEqual([Number.NaN, 1.1]);
});

test("the command compares several strategies, and regresses them all", async () => {
  const cwd = dataFolder(weekdays, (date) => date.replaceAll("-", ""));
  const { stdout } = await runCommand(
    ["run", "All.ts", "Half.ts", "--data", "data", "--factors", "Mkt-RF,SMB,Mom", "--no-baselines"],
    {
      cwd,
    },
  );
  const betas = /Alpha\/y +Mkt-RF +SMB +Mom +R²\nAll .*?\) +(\S+).*\nHalf .*?\) +(\S+)/.exec(stdout).slice(1);
  expect(betas.map(Number)).toEqual([1, 0.5].map((share) => expect.closeTo(share * coefficients[1], 1)));
});

test("each strategy of a comparison brings its own baselines", async () => {
  const rivalled = (SIM01) => strategyWith(() => ({ baselines: { own: new FixedWeights({ SIM01 }) } }));
  const { portfolios, significance } = await compare([rivalled(1), rivalled(0.5)], {
    market: sampleMarket({ symbols: 3, years: 1.5 }),
  });
  expect(portfolios.slice(-2).map(({ name }) => name)).toEqual(["own", "own 2"]);
  expect(significance).toHaveLength(2 * 5);
});
