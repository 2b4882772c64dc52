import { expect, test } from "vitest";
import { loadMarket } from "../../src/index.js";
import { folderWith } from "../support/files.js";

test("a conversion of currencies says that it leaves the fields alone", async () => {
  const folder = folderWith({
    "prices/A.csv": "date,close\n2024-01-02,10\n2024-01-03,10.1\n",
    "securities.csv": "symbol,currency\nA,EUR\n",
    "series/EURUSD.csv": "date,value\n2024-01-02,1.1\n2024-01-03,1.1\n",
    "fields/annual.csv": "symbol,published,income\nA,2023-12-01,5\n",
  });
  const notesIn = async (currency) => (await loadMarket(folder, { currency })).notes.join();
  expect(await notesIn("USD")).toContain("Fields are not converted");
  expect(await notesIn("EUR")).not.toContain("Fields");
});
