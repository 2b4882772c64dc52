import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../core/errors.js";
import { listNames } from "../../core/lists.js";
import { nameOfFile } from "../files/file-names.js";
import { parseTable } from "../files/read-table.js";
import type { Table } from "../files/table.js";
import type { Finding } from "../findings.js";

/** A map file or a factor file, on its own or inside a zip. */
export interface AuxiliaryFile {
  readonly name: string;
  readonly read: () => Buffer;
}

const DATED_ZIP = /_\d{8}\.zip$/i;

/** By symbol. QuantConnect delivers them in a zip for each date, of which the latest stands for the whole folder. */
export async function listAuxiliaryFiles(
  paths: readonly string[],
  findings: Finding[],
): Promise<Map<string, AuxiliaryFile>> {
  const bySymbol = (files: readonly AuxiliaryFile[]): Map<string, AuxiliaryFile> =>
    new Map(files.map((file) => [nameOfFile(file.name).toUpperCase(), file]));
  const loose = bySymbol(
    paths.filter((path) => !DATED_ZIP.test(path)).map((name) => ({ name, read: () => readFileSync(name) })),
  );
  const zip = paths.findLast((path) => DATED_ZIP.test(path));
  if (zip === undefined) return loose;
  const zipped = bySymbol(await listZipped(zip));
  const others = [...loose].filter(([symbol, { read }]) => !zipped.get(symbol)?.read().equals(read()));
  if (others.length > 0) {
    const names = listNames(others.map(([, { name }]) => basename(name)));
    const message = `${zip} is used in place of the files beside it, of which these differ from it: ${names}.`;
    findings.push({ level: "warning", kind: zip, message });
  }
  return zipped;
}

async function listZipped(zip: string): Promise<AuxiliaryFile[]> {
  const { unzip } = await import("../files/zip.js");
  const bytes = readFileSync(zip);
  try {
    const entries = unzip(zip, bytes, (name) => /\.csv$/i.test(name));
    return entries.map(([name, entry]) => ({ name: `${zip}/${name}`, read: () => entry }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${zip} cannot be unpacked (${(error as Error).message}). Download it again.`);
  }
}

/** These files have no header, may have further columns, and may be empty, which gives undefined. */
export function readAuxiliary<Name extends string>(
  file: AuxiliaryFile,
  names: readonly Name[],
): Table<Name> | undefined {
  const bytes = file.read();
  if (bytes.toString().trim() === "") return undefined;
  const header = [...names.map((name) => `lean ${name}`), "", "", ""];
  const columns = Object.fromEntries(names.map((name, at) => [name, [header[at]]])) as Record<Name, string[]>;
  return parseTable(file.name, bytes, { columns, impliedHeader: () => header });
}
