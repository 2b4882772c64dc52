import { join } from "node:path";
import { loadMarket } from "../../src/data/load-market.js";
import { folderWith } from "../support/files.js";

export const load = (files, options = {}) => loadMarket(folderWith(files), { cache: false, ...options });

/** The one security of a price file with these lines. */
export const securityOf = async (lines, options = {}) =>
  (await load({ "A.csv": [lines].flat().join("\n") }, options)).securities[0];

export const fileWith = (name, contents) => join(folderWith({ [name]: contents }), name);

export const totalReturn = ({ close, factors }) => (close.at(-1) * factors.at(-1)) / close[0] - 1;

export const eventsOf = ({ actions }) =>
  actions.map(({ bar, split, dividend }) => [bar, split, Number(dividend.toFixed(3))]);
