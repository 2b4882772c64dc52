import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { InputError } from "../../core/errors.js";
import { UNREADABLE_TABLE, unreadableTable } from "./file-names.js";
import { expansionLimit, MAX_FILE_BYTES, tooLarge } from "./limits.js";

const GZIP_CHUNK_BYTES = 256 * 1024;

/** A table's file as delimited text in UTF-8, whether it is stored plain or as .gz, .zip, .parquet or .xlsx. */
export async function readBytes(file: string, encoding?: string): Promise<Buffer> {
  const bytes = await unpack(file);
  if (encoding === undefined || /\.(parquet|xls[xm])$/i.test(file)) return bytes;
  try {
    // Without `stream`, some releases of Node decode Windows-1252 as Latin-1.
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true }));
  } catch (error) {
    throw new InputError(`${file} cannot be read with --encoding ${encoding}: ${(error as Error).message}.`);
  }
}

async function unpack(file: string): Promise<Buffer> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats === undefined) throw new InputError(`There is no file ${file}.`);
  if (stats.isDirectory()) throw new InputError(`${file} is a folder. Give a file.`);
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(file, MAX_FILE_BYTES);
  if (UNREADABLE_TABLE.test(file)) throw unreadableTable(file);
  const bytes = readFileSync(file);
  const limit = expansionLimit(bytes.length);
  try {
    if (/\.gz$/i.test(file))
      return gunzipSync(bytes, { maxOutputLength: limit, chunkSize: GZIP_CHUNK_BYTES });
    if (/\.zip$/i.test(file)) return await unzipTable(file, bytes);
    if (/\.parquet$/i.test(file)) return await (await import("./parquet-thread.js")).readParquet(file, bytes);
    if (/\.xls[xm]$/i.test(file)) return await (await import("./workbook.js")).workbookToCsv(file, bytes);
    return bytes;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(file, limit);
    throw new InputError(`${file} cannot be unpacked (${message}). Save or download it again.`);
  }
}

async function unzipTable(file: string, bytes: Buffer): Promise<Buffer> {
  const tables = (await import("./zip.js")).unzip(file, bytes, (name) => /\.(csv|tsv|txt)$/i.test(name));
  if (tables.length === 1) return tables[0][1];
  throw new InputError(`${file} holds ${tables.length} tables, not one. Unpack it into a folder.`);
}
