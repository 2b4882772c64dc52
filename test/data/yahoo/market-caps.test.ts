import { expect, test } from "vitest";
import { loadMarket } from "../../../src/data/load-market.js";
import { weekdays } from "./fake-yahoo.js";
import { fetchAll, rowsOf } from "./support.js";

const caps = (out) => rowsOf(out, "securities.csv").map((row) => [row.date, row.market_cap, row.estimated]);
const adr = {
  closes: weekdays("2020-11-02", "2022-06-30", (date) => (date < "2021" ? 16 : 20)),
  sector: "Technology",
  counts: { "2020-12-31": 6000, "2021-12-31": 5000 },
  quote: { regularMarketPrice: 70, marketCap: 70_000 },
};

test("counts are dated 90 days on, scaled to the quoted cap, and carried back as estimates", async () => {
  const { out } = await fetchAll({ TSM: adr });
  expect(caps(out)).toEqual([
    ["2020-11-02", 19_200, "true"],
    ["2021-01-01", 24_000, "true"],
    ["2021-03-31", 24_000, "false"],
    ["2022-03-31", 20_000, "false"],
  ]);
  const [{ snapshots }] = (await loadMarket(out)).securities;
  expect(snapshots[0]).toMatchObject({ sector: "Technology", marketCap: 19_200, estimated: true });
});

test("a range starts with the count that was public by then", async () => {
  const { out } = await fetchAll({ TSM: adr }, { from: "2021-06-01", to: "2022-03-30" });
  expect(caps(out)).toEqual([["2021-06-01", 24_000, "false"]]);
});

test.each([
  ["restated", 4400, 4000],
  ["as reported at the time", 1100, 4000],
])("a split changes no cap when the earlier count is %s", async (_, earlier, later) => {
  const stock = {
    closes: weekdays("2021-03-31", "2022-06-30", (date) => (date < "2021-07-01" ? 80 : 20)),
    splits: { "2021-07-01": 4 },
    counts: { "2020-12-31": earlier, "2021-12-31": later },
    quote: { regularMarketPrice: 20, marketCap: 80_000 },
  };
  expect(caps((await fetchAll({ A: stock })).out).map(([, cap]) => cap)).toEqual([88_000, 80_000]);
});

test("the cap of a share quoted in pence is in pounds", async () => {
  const stock = { ...adr, currency: "GBp", quote: { regularMarketPrice: 70, marketCap: 3500 } };
  expect(caps((await fetchAll({ "A.L": stock })).out).at(-1)).toEqual(["2022-03-31", 1000, "false"]);
});

test("without counts, today's cap is not used", async () => {
  const { out, outcomes } = await fetchAll({ A: { ...adr, counts: {} } });
  expect(caps(out)).toEqual([["2020-11-02", "", "false"]]);
  expect(outcomes[0].notes).toEqual([expect.stringMatching(/no share counts/)]);
});

test("counts that Yahoo has dropped are kept, and not overlaid with estimates", async () => {
  const { out } = await fetchAll({ TSM: adr }, { to: "2021-06-30" });
  await fetchAll({ TSM: { ...adr, counts: { "2021-12-31": 5000 } } }, { out });
  expect(caps(out)).toEqual(caps((await fetchAll({ TSM: adr })).out));
});
