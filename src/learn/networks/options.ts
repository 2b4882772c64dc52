import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { count, positive } from "../../core/options.js";

export interface NetworkOptions {
  /** How many rows a forecast reads. Default 12 for the LSTM, and 32 for the transformers. */
  readonly inputRows?: number;
  /** The most windows that a first fit trains on, repeats included. Default 120,000 for the LSTM, else 40,000. */
  readonly trainingWindows?: number;
  /** The same for a warm-started refit. Default: a quarter of `trainingWindows`. */
  readonly refitWindows?: number;
  /** Default 64. */
  readonly batchSize?: number;
  /** Default 0.003. */
  readonly learningRate?: number;
  /** Decoupled from the gradient, as in AdamW. Default 0.01. */
  readonly weightDecay?: number;
  /** Training stops after this many validation checks in a row without a new best. Default 3. */
  readonly patience?: number;
  /** Up to four are used, and their number changes no result. Default: one a core, or one inside a worker thread. */
  readonly threads?: number;
}

export interface TransformerOptions extends NetworkOptions {
  /** Of a token: a multiple of 4 and of `heads`. Default 16 for Informer, and 32 for iTransformer. */
  readonly width?: number;
  /** Default 2. */
  readonly heads?: number;
  /** Encoder layers. Default 2. */
  readonly layers?: number;
  /** Default: twice `width`. */
  readonly feedForwardWidth?: number;
  /** Default 0.05. */
  readonly dropout?: number;
}

/** Options once their defaults are in, except those that follow from others. */
export type WithDefaults<Options> = Required<Omit<Options, Derived>> & Pick<Options, Derived & keyof Options>;
type Derived = "refitWindows" | "threads" | "feedForwardWidth";

type Schema<Options> = { [Name in keyof WithDefaults<Options>]-?: z.ZodType<WithDefaults<Options>[Name]> };

/** The kernels work on four floats at a time. */
export const vectorWidth: z.ZodNumber = count(4).multipleOf(4, "must be a multiple of 4");

export function networkSchema(inputRows: number, trainingWindows: number): Schema<NetworkOptions> {
  return {
    inputRows: count().default(inputRows),
    trainingWindows: count().default(trainingWindows),
    refitWindows: count().optional(),
    batchSize: count().default(64),
    learningRate: positive.default(0.003),
    weightDecay: z.number().min(0, "must be 0 or more").default(0.01),
    patience: count().default(3),
    threads: count().optional(),
  };
}

export function transformerSchema(width: number): Schema<TransformerOptions> {
  const share = "must be at least 0 and below 1";
  return {
    ...networkSchema(32, 40_000),
    width: vectorWidth.default(width),
    heads: count().default(2),
    layers: count().default(2),
    feedForwardWidth: count().optional(),
    dropout: z.number().min(0, share).lt(1, share).default(0.05),
  };
}

/** Checks that the heads share the width evenly, and fills in `feedForwardWidth`. */
export function completeTransformerSettings<Settings extends WithDefaults<TransformerOptions>>(
  owner: string,
  settings: Settings,
): Settings & { feedForwardWidth: number } {
  const { width, heads, feedForwardWidth = 2 * width } = settings;
  if (width % heads !== 0)
    throw new InputError(`${owner}: width is ${width}: must be a multiple of heads (${heads}).`);
  return { ...settings, feedForwardWidth };
}
