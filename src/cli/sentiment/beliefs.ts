import { formatBeliefs } from "../../alphas/beliefs/format.js";
import type { ModelOptions } from "../../alphas/sentiment/scoring.js";
import { calendarMonth, studyBeliefs } from "../../alphas/sentiment/study.js";
import { type Tally, tallyUnder } from "../../alphas/sentiment/tally.js";
import { InputError } from "../../core/errors.js";
import { parseOptions } from "../../core/options.js";
import { DAY_MILLISECONDS, formatDay, parseDay } from "../../data/day.js";
import { type Conventions, conventionsShape, type ExchangeClock } from "../../data/files/conventions.js";
import { groupPosts, type PostRows, readPosts, symbolsOfPost } from "../../data/files/posts.js";
import { loosely, unknownSymbol } from "../../data/files/symbols.js";
import type { Posts } from "../../data/market.js";
import { checkOutputFolder, writeOutputFolder } from "../../report/output-folder.js";
import { printNote } from "../progress.js";
import { fillScores } from "./model-flags.js";

const ABSOLUTE_FILE = "nlp_absolute_beliefs.csv";
const RELATIVE_FILE = "nlp_relative_beliefs.csv";

interface BeliefFlags extends ModelOptions, ExchangeClock, Pick<Conventions, "dateOrder" | "encoding"> {
  readonly out: string;
  readonly symbols?: readonly string[];
  readonly from?: string;
  readonly to?: string;
}

export async function beliefs(file: string, flags: BeliefFlags): Promise<void> {
  const { out, dateOrder, encoding, timeZone, closeTime } = flags;
  const start = flags.from === undefined ? -Infinity : parseDay(flags.from, "--from") * DAY_MILLISECONDS;
  const end = flags.to === undefined ? Infinity : (parseDay(flags.to, "--to") + 1) * DAY_MILLISECONDS;
  parseOptions("credence sentiment beliefs", conventionsShape, { dateOrder });
  checkOutputFolder(out, [ABSOLUTE_FILE, RELATIVE_FILE]);
  const rows = await readPosts(file, { dateOrder, encoding, timeZone, closeTime });

  const posts = selectPosts(file, rows, flags.symbols)
    .flatMap(({ symbol, times, knownOn, texts, scores }) =>
      Array.from(times, (time, row) => ({
        symbol,
        text: texts?.[row] ?? "",
        time,
        day: knownOn[row],
        score: scores[row],
      })),
    )
    .filter(({ time }) => time >= start && time < end);
  if (posts.length === 0) {
    throw new InputError(`${file} has no post with a symbol or cashtag. Check --from and --to, if given.`);
  }
  const scores = Float64Array.from(posts, ({ score }) => score);
  await fillScores(
    posts.map(({ text }) => text),
    scores,
    flags,
  );

  const monthsBySymbol = new Map<string, Map<number, Tally>>();
  for (const [place, { symbol, time }] of posts.entries()) {
    const months = monthsBySymbol.get(symbol) ?? new Map();
    tallyUnder(months, calendarMonth(time), scores[place]);
    monthsBySymbol.set(symbol, months);
  }
  const { absolute, relative } = studyBeliefs(monthsBySymbol);
  const csv = formatBeliefs([...absolute, ...relative]);
  const asOf = formatDay(posts.reduce((latest, { day }) => Math.max(latest, day), -Infinity));
  writeOutputFolder(
    out,
    { asOf, absolute, relative },
    { [ABSOLUTE_FILE]: csv.absolute, [RELATIVE_FILE]: csv.relative },
  );
  printNote(
    `Wrote ${absolute.length} absolute and ${relative.length} relative beliefs to ${out}, as of ${asOf}.`,
  );
}

/** The posts of the wanted symbols in their order, or of all that the file names, sorted. */
function selectPosts(file: string, rows: PostRows, wanted?: readonly string[]): Posts[] {
  const names = new Set(rows.texts.flatMap((_, row) => symbolsOfPost(rows, row)));
  const spellings = new Map(
    [...names]
      .sort()
      .reverse()
      .map((name) => [loosely(name), name]),
  );
  const named = [...spellings.values()].filter(Boolean).sort();
  const symbols = wanted ?? named;
  const groups = new Map(groupPosts(rows, symbols).map((posts) => [posts.symbol, posts]));
  const absent = wanted?.find((symbol) => !groups.has(symbol));
  if (absent !== undefined) throw unknownSymbol("The symbols include", absent, named, file);
  return symbols.flatMap((symbol) => groups.get(symbol) ?? []);
}
