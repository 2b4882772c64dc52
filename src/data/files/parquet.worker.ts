import { InputError } from "../../core/errors.js";
import { parquetToCsv } from "./parquet.js";

/** The file as CSV, or why it was refused: an error loses its class between threads. */
export default async function convert([name, bytes]: [string, Uint8Array]): Promise<Uint8Array | string> {
  try {
    return await parquetToCsv(name, bytes);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
