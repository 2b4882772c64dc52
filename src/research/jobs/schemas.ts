import * as z from "zod";
import { BLOCKS } from "../../analytics/significance/moments.js";
import type { Figures, Job, Outcome } from "./job.js";
import type { Reads } from "./reads/digest.js";

// What comes from a file or a queue is checked against these.

const blocks = z.array(z.number()).length(BLOCKS);

const shape = z.object({
  portfolios: z
    .array(
      z.object({
        name: z.string(),
        isBaseline: z.boolean(),
        metrics: z.record(z.string(), z.number().nullable()),
        notes: z.array(z.string()),
        note: z.string().optional(),
      }),
    )
    .min(1),
  significance: z.array(
    z.object({
      strategy: z.string(),
      baseline: z.string(),
      difference: z.number(),
      lower: z.number(),
      upper: z.number(),
      verdict: z.enum(["better", "worse", "unclear"]),
      words: z.string(),
    }),
  ),
  moments: z.object({ skewness: z.number(), kurtosis: z.number(), sums: blocks, squares: blocks }),
  parts: z.record(z.string(), z.array(z.number().nullable())).optional(),
  curves: z.array(z.array(z.number())).optional(),
});

export const figuresSchema: z.ZodType<Figures> = z.custom<Figures>((value) => shape.safeParse(value).success);

export const jobSchema: z.ZodType<Job> = z.object({
  from: z.string(),
  to: z.string(),
  runs: z.enum(["strategy", "baselines", "both"]),
  param: z.record(z.string(), z.string()),
  inParts: z.boolean().optional(),
  files: z.string().optional(),
});

export const readsSchema: z.ZodType<Reads> = z.object({
  list: z.array(z.tuple([z.enum(["file", "folder", "exists", "env", "env names", "outside"]), z.string()])),
  digest: z.string(),
});

export const outcomeSchema: z.ZodType<Outcome> = z.union([
  z.object({ figures: figuresSchema, reads: readsSchema.optional() }),
  z.object({ fault: z.object({ message: z.string(), stack: z.string().optional() }) }),
]);
