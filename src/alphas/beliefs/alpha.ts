import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import { InputError } from "../../core/errors.js";
import { count, fraction, parseOptions } from "../../core/options.js";
import { conventionsShape } from "../../data/files/conventions.js";
import type { Insight } from "../../engine/insights/insight.js";
import type { AlphaModel, Slice } from "../../engine/strategy/stages.js";
import { ManualViews } from "../manual-views.js";
import { type BeliefOptions, readBeliefs } from "./read.js";

export interface BeliefFileOptions extends BeliefOptions {
  /** One source's absolute and relative beliefs: paths from the current folder, or else from the data's. */
  readonly files: string | readonly string[];
  /** Default `"beliefs"`. */
  readonly name?: string;
  /** Weighs the views by the record of the source, as for any model. Default false, which takes them at their word. */
  readonly calibrate?: boolean;
  /** With `calibrate`: the probability, before it has any record, that the source has skill. Default 0.25. */
  readonly trust?: number;
}

const shape = {
  files: z.union([z.string(), z.array(z.string()).min(1)], "must be a path or an array of paths"),
  name: z.string().default("beliefs"),
  calibrate: z.boolean().default(false),
  trust: fraction.optional(),
  asOf: z.iso.date("must be a date written as YYYY-MM-DD").optional(),
  horizonBars: count().optional(),
  ...conventionsShape,
};

/** Views from belief files, each known from its date. */
export class BeliefFileAlpha implements AlphaModel {
  readonly name: string;
  readonly calibrate: boolean;
  readonly trust?: number;
  readonly #files: readonly string[];
  readonly #options: BeliefOptions;
  #views: ManualViews | undefined;

  constructor(options: BeliefFileOptions) {
    const { files, name, calibrate, trust, ...rest } = parseOptions("BeliefFileAlpha", shape, options);
    if (trust !== undefined && !calibrate)
      throw new InputError("BeliefFileAlpha: trust counts only with calibrate: true.");
    this.name = name;
    this.calibrate = calibrate;
    this.trust = trust;
    this.#files = [files].flat();
    this.#options = rest;
  }

  async update(slice: Slice): Promise<Insight[]> {
    if (!this.#views) {
      const paths = this.#files.map((file) =>
        existsSync(file) ? file : resolve(slice.dataFolder ?? "", file),
      );
      const views = await Promise.all(paths.map((path) => readBeliefs(path, this.#options)));
      this.#views = new ManualViews(views.flat(), { name: this.name });
    }
    return this.#views.update(slice);
  }
}
