import { gunzipSync } from "node:zlib";
import { parquetMetadata, parquetReadObjects, parquetSchema } from "hyparquet";
import { type Cell, formatCell } from "../csv.js";
import { checkBarCount, MAX_FILE_BYTES, tooLarge } from "./limits.js";

const compressors = { GZIP: (input: Uint8Array): Uint8Array => gunzipSync(input) };

/** Writes a Parquet file out as CSV, so that one reader finds the columns and checks the rows of both. */
export async function parquetToCsv(name: string, bytes: Buffer): Promise<Buffer> {
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  checkBarCount(name, Number(metadata.num_rows));
  const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
  const chunks = [Buffer.from(`${columns.map(formatCell).join(",")}\n`)];
  let size = 0;
  for (const row of await parquetReadObjects({ file, metadata, compressors })) {
    const line = Buffer.from(`${columns.map((column) => formatValue(row[column])).join(",")}\n`);
    size += line.length;
    if (size > MAX_FILE_BYTES) throw tooLarge(name, MAX_FILE_BYTES);
    chunks.push(line);
  }
  return Buffer.concat(chunks);
}

function formatValue(value: unknown): string {
  return value instanceof Date ? value.toISOString() : formatCell(value as Cell);
}
