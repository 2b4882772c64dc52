import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import { count, parseOptions } from "../../core/options.js";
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
}

const shape = {
  files: z.union([z.string(), z.array(z.string()).min(1)], "must be a path or an array of paths"),
  name: z.string().default("beliefs"),
  asOf: z.iso.date("must be a date written as YYYY-MM-DD").optional(),
  horizonBars: count().optional(),
  ...conventionsShape,
};

/** Views from belief files, each known from its date and taken at its stated confidence. */
export class BeliefFileAlpha implements AlphaModel {
  readonly name: string;
  readonly calibrate = false;
  readonly #files: readonly string[];
  readonly #options: BeliefOptions;
  #views: ManualViews | undefined;

  constructor(options: BeliefFileOptions) {
    const { files, name, ...rest } = parseOptions("BeliefFileAlpha", shape, options);
    this.name = name;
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
