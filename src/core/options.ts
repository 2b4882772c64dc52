import * as z from "zod";
import { InputError } from "./errors.js";
import { remember } from "./remember.js";

/** A share from 0 to 1. */
export const fraction: z.ZodNumber = z
  .number()
  .min(0, "must be a fraction from 0 to 1")
  .max(1, "must be a fraction from 0 to 1 (write 35% as 0.35)");

/** A whole number of at least `least`. */
export function count(least = 1): z.ZodNumber {
  const message = `must be a whole number of at least ${least}`;
  return z.number(message).int(message).min(least, message);
}

export const positive: z.ZodNumber = z.number().positive("must be above 0");

export function callable<Callback>(): z.ZodType<Callback> {
  return z.custom<Callback>((value) => typeof value === "function", "must be a function");
}

/** A number above zero, where `Infinity` lifts the limit. */
export const limit: z.ZodType<number> = z.custom<number>(
  (value) => typeof value === "number" && value > 0,
  "must be above 0, or Infinity for no limit",
);

/** A sweep builds its models thousands of times, and a schema takes longer to build than to apply. */
const schemas = new WeakMap<z.ZodRawShape, z.ZodType>();

/**
 * Checks an options object and fills in its defaults. Strategy files run without a type check, so this is
 * what catches a misspelt name or a percentage given for a fraction.
 */
export function parseOptions<Shape extends z.ZodRawShape>(
  owner: string,
  shape: Shape,
  options: unknown = {},
): z.output<z.ZodObject<Shape>> {
  const schema = remember(schemas, shape, () => z.strictObject(shape)) as z.ZodObject<Shape>;
  const parsed = schema.safeParse(options, { reportInput: true, jitless: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue.code === "unrecognized_keys" && issue.path.length === 0) {
    throw new InputError(
      `${owner} has no option "${issue.keys[0]}". Its options are: ${Object.keys(shape).join(", ") || "none"}.`,
    );
  }
  const given = typeof issue.input === "object" ? "" : ` is ${describe(issue.input)}`;
  throw new InputError(`${owner}: ${issue.path.join(".") || "options"}${given}: ${issue.message}.`);
}

function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "function") return `the function or class ${value.name} (is "new" missing?)`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
