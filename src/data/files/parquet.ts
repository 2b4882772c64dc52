import zlib from "node:zlib";
import { parquetMetadata, parquetRead, parquetSchema, type SchemaElement } from "hyparquet";
import { InputError } from "../../core/errors.js";
import { type Cell, formatCell, formatCsv } from "../csv.js";
import { checkBarCount, MAX_FILE_BYTES, tooLarge } from "./limits.js";

type Unpack = (input: Uint8Array, options: { maxOutputLength: number }) => Uint8Array;

/** Snappy is built into the library, and Node has Zstandard from 22.15 on. */
const CODECS: Readonly<Record<string, Unpack | undefined>> = {
  GZIP: zlib.gunzipSync,
  BROTLI: zlib.brotliDecompressSync,
  ZSTD: (zlib as { zstdDecompressSync?: Unpack }).zstdDecompressSync,
};

/** pandas stores a two-level heading as `('Close', 'AAPL')`. */
const TWO_LEVELS = /^\('(.*)', '(.*)'\)$/;

/** Writes a Parquet file out as CSV, so that one reader finds the columns and checks the rows of both. */
export async function parquetToCsv(name: string, bytes: Uint8Array): Promise<Buffer> {
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  checkBarCount(name, Number(metadata.num_rows));
  const unpackedBytes = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  if (unpackedBytes > MAX_FILE_BYTES) throw tooLarge(name, MAX_FILE_BYTES);
  const compressors = Object.fromEntries(
    Object.entries(CODECS).map(([codec, unpack]) => [
      codec,
      (input: Uint8Array, maxOutputLength: number): Uint8Array => {
        if (unpack) return unpack(input, { maxOutputLength });
        throw new InputError(
          `${name} is compressed with ${codec}. Save it with Snappy, or use Node 22.15 or later.`,
        );
      },
    ]),
  );
  const columns = parquetSchema(metadata).children.map(({ element }) => element);
  const formats = columns.map(cellFormatter);
  const chunks = [Buffer.from(formatHeader(columns.map((column) => column.name)))];
  let size = 0;
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let rows: unknown[][] = [];
    await parquetRead({
      file,
      metadata,
      compressors,
      rowStart,
      rowEnd,
      onComplete: (read) => {
        rows = read;
      },
    });
    for (let at = 0; at < rows.length; at += 1000) {
      const lines = rows
        .slice(at, at + 1000)
        .map((row) => row.map((value, column) => formats[column](value)).join(","));
      chunks.push(Buffer.from(`${lines.join("\n")}\n`));
      size += chunks[chunks.length - 1].length;
      if (size > MAX_FILE_BYTES) throw tooLarge(name, MAX_FILE_BYTES);
    }
    rowStart = rowEnd;
  }
  return Buffer.concat(chunks);
}

function formatHeader(names: readonly string[]): string {
  const levels = names.map((name) => TWO_LEVELS.exec(name)?.slice(1) ?? [name, ""]);
  const second = levels.map(([, name]) => name);
  return formatCsv(
    levels.map(([name]) => name),
    [second],
  );
}

/** A timestamp that Parquet holds without a zone is written without one. */
function cellFormatter({ logical_type: type }: SchemaElement): (value: unknown) => string {
  const zone = type?.type === "TIMESTAMP" && !type.isAdjustedToUTC ? "" : "Z";
  return (value) =>
    value instanceof Date
      ? `${value.toISOString().slice(0, -1)}${zone}`.replace(/T00:00:00.000Z?$/, "")
      : formatCell(value as Cell);
}
