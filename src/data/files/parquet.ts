import {
  type FileMetaData,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { type Cell, formatCell, formatCsv, formatWallTime } from "../csv.js";
import { checkBarCount, MAX_FILE_BYTES, tooLarge } from "./limits.js";
import { isTimeZone, TimeZone } from "./time-zone.js";

/** pandas stores a two-level heading as `('Close', 'AAPL')`. */
const TWO_LEVELS = /^\('(.*)', '(.*)'\)$/;

/** Writes a Parquet file out as CSV, so that one reader finds the columns and checks the rows of both. */
export async function parquetToCsv(name: string, bytes: Uint8Array): Promise<Buffer> {
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  checkBarCount(name, Number(metadata.num_rows));
  const unpackedBytes = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  if (unpackedBytes > MAX_FILE_BYTES) throw tooLarge(name, MAX_FILE_BYTES);
  const columns = parquetSchema(metadata).children.map(({ element }) => element);
  const formats = columns.map((column) => cellFormatter(column, metadata));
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

/** A heading of one level, such as that of the dates, goes in the row that names the fields. */
function formatHeader(names: readonly string[]): string {
  const levels = names.map((name) => TWO_LEVELS.exec(name)?.slice(1) ?? [name, ""]);
  const fieldsAreSecond = levels.some(([, second]) => /^(adj )?close$/i.test(second));
  const ordered = levels.map((pair) => (fieldsAreSecond && pair[1] !== "" ? pair.toReversed() : pair));
  return formatCsv(
    ordered.map(([field]) => field),
    [ordered.map(([, symbol]) => symbol)],
  );
}

/** A timestamp is written in the zone that was stored with it, and one that Parquet holds without a zone has none. */
function cellFormatter(
  { name, logical_type: type }: SchemaElement,
  metadata: FileMetaData,
): (value: unknown) => string {
  const isInstant = !(type?.type === "TIMESTAMP" && !type.isAdjustedToUTC);
  const stored = isInstant && type?.type === "TIMESTAMP" ? storedZone(name, metadata) : undefined;
  const zone = stored === undefined ? undefined : TimeZone.named(stored);
  return (value) => {
    if (!(value instanceof Date)) return formatCell(value as Cell);
    const wallTime = zone?.wallTime(value.getTime()) ?? value.getTime();
    return formatWallTime(wallTime, isInstant ? formatOffset(wallTime - value.getTime()) : "");
  };
}

function formatOffset(milliseconds: number): string {
  return `${milliseconds < 0 ? "-" : "+"}${new Date(Math.abs(milliseconds)).toISOString().slice(11, 16)}`;
}

/** pandas stores each column's zone as JSON. Polars stores only Arrow's binary schema, where it stands as text. */
function storedZone(column: string, { key_value_metadata: entries = [] }: FileMetaData): string | undefined {
  const stored = (name: string): string | undefined => entries.find(({ key }) => key === name)?.value;
  const described: { field_name: string; metadata?: { timezone?: string } }[] =
    JSON.parse(stored("pandas") ?? "{}").columns ?? [];
  const schema = Buffer.from(stored("ARROW:schema") ?? "", "base64").toString("latin1");
  const zones = [
    described.find(({ field_name }) => field_name === column)?.metadata?.timezone,
    ...(schema.match(/(?<=\0)([A-Z]\w+(\/[\w+-]+)+|[+-]\d\d:\d\d)(?=\0)/g) ?? []),
  ];
  return zones.find((zone) => zone !== undefined && isTimeZone(zone));
}
