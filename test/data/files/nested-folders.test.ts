import { expect, test } from "vitest";
import { loadMarket } from "../../../src/index.js";
import { folderWith } from "../../support/files.js";

const PRICES = "date,close\n2024-01-02,1\n2024-01-03,1.01\n";

test("a table beside data folders is not traded in their place", async () => {
  const folder = folderWith({ "rates.csv": PRICES, "london/prices/A.csv": PRICES });
  await expect(loadMarket(folder)).rejects.toThrow("london is a data folder of its own");
});

test("a folder that says where its prices are may keep a copy inside it", async () => {
  const folder = folderWith({ "prices/B.csv": PRICES, "backup/prices/A.csv": PRICES });
  expect((await loadMarket(folder)).symbols).toEqual(["B"]);
});
