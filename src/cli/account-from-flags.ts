import { InputError } from "../core/errors.js";
import { type Positions, readPositions } from "../research/orders/holdings.js";
import type { RunFlags } from "./run-flags.js";

/** The user's holdings and cash. `--cash` stands in place of any cash in the file, and is not added to it. */
export async function accountFromFlags(
  flags: Pick<RunFlags, "cash" | "decimalMark" | "encoding"> & { readonly holdings?: string },
  defaultCash?: number,
): Promise<Required<Positions>> {
  const { holdings: file, decimalMark, encoding } = flags;
  const read: Positions =
    file === undefined ? { holdings: {}, notes: [] } : await readPositions(file, { decimalMark, encoding });
  const cash = flags.cash ?? read.cash ?? defaultCash;
  if (cash === undefined) throw new InputError("Give the cash in your account with --cash, even if it is 0.");
  const isReplaced = read.cash !== undefined && read.cash !== cash;
  const notes = isReplaced
    ? [...read.notes, `--cash ${cash} is used in place of the file's ${read.cash}.`]
    : read.notes;
  return { holdings: read.holdings, cash, notes };
}
