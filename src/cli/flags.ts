import { type Command, InvalidArgumentError } from "commander";

export interface OutputFlags {
  readonly json?: boolean;
  readonly out?: string;
}

export const STRATEGY_FILE = "a file whose default export is a Strategy class";

const isNumber = (text: string): boolean => text.trim() !== "" && !Number.isNaN(Number(text));

export function parseNumber(text: string): number {
  if (!isNumber(text)) throw new InvalidArgumentError("It must be a number, such as 1.5.");
  return Number(text);
}

export function parseNumberOrName(text: string): number | string {
  return isNumber(text) ? Number(text) : text;
}

export function splitList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** For a flag that takes `A,B`. Given again, it adds to the list. */
export function parseList(text: string, earlier: readonly string[] = []): string[] {
  const items = splitList(text);
  if (items.length === 0) throw new InvalidArgumentError("Give at least one, with commas between.");
  return [...earlier, ...items];
}

/** For a flag that takes `name=value`, and is repeated for more. */
export function collectNamed<Value>(
  form: string,
  read: (text: string) => Value | undefined,
): (text: string, earlier?: Record<string, Value>) => Record<string, Value> {
  return (text, earlier = {}) => {
    const [, name, given] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    const value = name === undefined ? undefined : read(given);
    if (value === undefined) throw new InvalidArgumentError(`Write it as ${form}.`);
    if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is given twice.`);
    return { ...earlier, [name]: value };
  };
}

export function addOutputFlags(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .option("--json", "print JSON in place of the table")
    .option("--out <folder>", "write the results and the report there");
}
