import { basename } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { InputError } from "../../core/errors.js";

export const TABLE_EXTENSION = /\.((csv|tsv|txt)(\.gz|\.zip)?|parquet|xls[xm]|zip|gz)$/i;
export const UNREADABLE_TABLE =
  /\.(xlsb?|ods|numbers|feather|arrow|h5|hdf5?|pkl|pickle|dta|rds|bz2|xz|zst|7z|rar)$/i;

/** The name of a file or sheet that describes the data. */
export const PROSE_NAME = /^(read ?me|licen[cs]e|sources?|notes?|notice|requirements|changelog|about)\b/i;

export function unreadableTable(file: string): InputError {
  return new InputError(
    `${file} is in a format that cannot be read. Save it as CSV, Parquet or .xlsx, or move it away.`,
  );
}

/** The symbol or series that a file is named after: `%5EVIX.csv.gz` is ^VIX. */
export function nameOfFile(file: string): string {
  return decodePercents(basename(file).replace(TABLE_EXTENSION, "")).normalize();
}

/** A table's name in small letters, without its extension. */
export function fileStem(file: string): string {
  return basename(file).replace(TABLE_EXTENSION, "").toLowerCase();
}
