import { basename, dirname } from "node:path";
import { InputError } from "../../core/errors.js";
import { fileStem, nameOfFile } from "../files/file-names.js";
import { listContents } from "../files/folder.js";
import { findEntry, tablesIn } from "../files/folder-entries.js";
import { symbolFinder } from "../files/symbols.js";
import { detectLayout } from "../prices/layout.js";
import { type PriceOptions, readPriceTable } from "../prices/price-file.js";
import type { Item } from "./request.js";

/** The loader refuses a folder that has no prices yet, which is where most fetches start. */
function priceFilesIn(folder: string): readonly string[] {
  try {
    return listContents(folder).prices;
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Returns a check that refuses what would replace, repeat or hide a file that was not `fetched`. */
export async function guardOwnFiles(
  folder: string,
  options: PriceOptions,
  fetched: ReadonlySet<string>,
): Promise<(item: Item) => void> {
  const prices = priceFilesIn(folder).filter((file) => !fetched.has(file));
  const loose = prices.find(
    (file) => dirname(file) !== findEntry(folder, "prices") && fileStem(file) !== "prices",
  );
  const fileOf = { prices: new Map<string, string>(), series: new Map<string, string>() };
  for (const file of loose ? [] : prices) {
    const { placements } = detectLayout(await readPriceTable(file, options), options.named);
    for (const name of [nameOfFile(file), ...placements.map(({ symbol }) => symbol)])
      fileOf.prices.set(name, file);
  }
  for (const file of tablesIn(findEntry(folder, "series"))) {
    if (!fetched.has(file)) fileOf.series.set(nameOfFile(file), file);
  }
  const find = {
    prices: symbolFinder([...fileOf.prices.keys()]),
    series: symbolFinder([...fileOf.series.keys()]),
  };
  return ({ symbol, role }) => {
    if (loose && role === "prices") {
      throw new InputError(
        `${folder} keeps prices of your own, such as ${basename(loose)}, outside prices/, and they could not be ` +
          "read together with fetched ones. Move them into prices/, or fetch into another folder.",
      );
    }
    const file = fileOf[role].get(find[role](symbol) ?? "");
    if (file) throw new InputError(`It is in ${file}, a file of your own. Move that away to take Yahoo's.`);
  };
}
