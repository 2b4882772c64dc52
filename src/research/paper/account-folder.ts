import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { createFileOnce, writeFileAtomically } from "../../core/write-file.js";
import { renderViews, VIEW_FILES } from "./account-views.js";
import { type AccountHistory, FORMAT, joinRecords, type PaperRecord, recordSchema } from "./record.js";

// An account is its numbered records, which are created once and never changed. The files beside them are made from them.

const RECORDS = "records";
const RECORD_NAME = /^(\d{6})\.json$/;

const recordPath = (folder: string, number: number): string =>
  join(folder, RECORDS, `${String(number).padStart(6, "0")}.json`);

function countRecords(folder: string): number {
  const path = join(folder, RECORDS);
  const names = existsSync(path) ? readdirSync(path) : [];
  return names.reduce((last, name) => Math.max(last, Number(RECORD_NAME.exec(name)?.[1] ?? 0)), 0);
}

/** The history has no records where the account has not been opened. */
export function readAccount(folder: string): AccountHistory {
  if (folder === "" || statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError(`${folder || "The account"} is not a folder. Give --account a folder.`);
  }
  // Records are written before the other files, so these are looked for first, in case another call is opening it.
  const taken = VIEW_FILES.find((name) => existsSync(join(folder, name)));
  const count = countRecords(folder);
  if (count === 0 && taken) {
    throw new InputError(
      `${folder} has ${taken}, but no ${RECORDS} of a paper account. Restore them, or give --account a folder of its own.`,
    );
  }
  return joinRecords(Array.from({ length: count }, (_, i) => readRecord(recordPath(folder, i + 1), i === 0)));
}

function readRecord(path: string, isFirst: boolean): PaperRecord {
  const damaged = (fault: string): InputError =>
    new InputError(`${path} ${fault}. Restore it from a backup.`);
  if (!existsSync(path)) throw damaged("is missing");
  const text = readFileSync(path, "utf8");
  let json: { format?: number };
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged("is not whole");
  }
  if ((json?.format ?? 0) > FORMAT) {
    throw new InputError(
      `${path} has format ${json.format}, from a later version of Credence. Upgrade to open it.`,
    );
  }
  const { data, error } = recordSchema.safeParse(json);
  if (error) throw damaged(`is damaged at ${error.issues[0].path.join(".")}`);
  if (isFirst && !(data.opening && data.options)) throw damaged("does not open the account");
  return data;
}

/** Adds a record after those of `history`. It returns false if another call has added one since. */
export function appendRecord(folder: string, history: AccountHistory, record: PaperRecord): boolean {
  // Lists of plain objects get a line for each.
  const text = JSON.stringify(record, undefined, 1).replace(/\{\n[^{}[\]]*\}/g, (flat) =>
    flat.replace(/\n */g, " "),
  );
  return createFileOnce(recordPath(folder, history.records.length + 1), `${text}\n`);
}

/** Brings the files for people and other programs up to date. It repeats if another call adds a record meanwhile. */
export function refreshViews(folder: string, history: AccountHistory): void {
  for (const [name, text] of Object.entries(renderViews(history))) {
    const path = join(folder, name);
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileAtomically(path, text);
  }
  if (countRecords(folder) > history.records.length) refreshViews(folder, readAccount(folder));
}
