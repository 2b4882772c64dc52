import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../math/errors.js";
import { listContents } from "../files/folder.js";
import { nameOfFile, symbolFinder, TABLE_EXTENSION } from "../files/symbols.js";
import { layoutOf } from "../prices/layout.js";
import { readPriceTable } from "../prices/price-file.js";
import type { Item } from "./request.js";

/** The path of a folder's entry in whatever case it was written, as the loader finds it. */
export function entryIn(folder: string, name: string): string {
  return join(folder, namesIn(folder).find((entry) => entry.toLowerCase() === name) ?? name);
}

export function tablesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => TABLE_EXTENSION.test(name))
    .map((name) => join(folder, name));
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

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
  fetched: ReadonlySet<string>,
): Promise<(item: Item) => void> {
  const prices = priceFilesIn(folder).filter((file) => !fetched.has(file));
  const loose = prices.find(
    (file) => dirname(file) !== entryIn(folder, "prices") && nameOfFile(file).toLowerCase() !== "prices",
  );
  const fileOf = { prices: new Map<string, string>(), series: new Map<string, string>() };
  for (const file of loose ? [] : prices) {
    const { placements } = layoutOf(await readPriceTable(file, {}));
    for (const name of [nameOfFile(file), ...placements.map(({ symbol }) => symbol)])
      fileOf.prices.set(name, file);
  }
  for (const file of tablesIn(entryIn(folder, "series"))) {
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
