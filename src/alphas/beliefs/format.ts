import { type Cell, formatCsv } from "../../data/csv.js";
import type { IssuedInsight } from "../../engine/insights/insight.js";
import { normalCdf } from "../../math/normal.js";

/** An insight, or any belief of the same shape. */
export interface Belief extends Partial<Omit<IssuedInsight, "symbol">> {
  readonly symbol: string;
  /** Of a positive return, or of outperforming. Default: what the confidence or deviation implies. */
  readonly probability?: number;
}

type Columns = Record<string, (belief: Belief) => Cell>;

function gainProbability({ probability, expectedReturn, confidence, stdev }: Belief): number | undefined {
  if (probability !== undefined || expectedReturn === undefined) return probability;
  if (stdev === undefined) return 0.5 + (Math.sign(expectedReturn) * (confidence ?? 0.5)) / 2;
  return expectedReturn === 0 ? 0.5 : normalCdf(expectedReturn / stdev);
}

const ABSOLUTE: Columns = {
  Ticker: ({ symbol }) => symbol,
  ExpectedReturn: ({ expectedReturn }) => expectedReturn,
  ProbabilityPositive: gainProbability,
  Confidence: ({ confidence }) => confidence,
};

const RELATIVE: Columns = {
  Asset_A: ({ symbol }) => symbol,
  Asset_B: ({ versus }) => versus,
  MeanRelativeReturn: ({ expectedReturn }) => expectedReturn,
  StdRelativeReturn: ({ stdev }) => stdev,
  ProbabilityOutperform: gainProbability,
};

const WHERE_USED: Columns = {
  Date: ({ date }) => date,
  HorizonBars: ({ horizonBars }) => horizonBars,
  Score: ({ score }) => score,
  Weight: ({ weight }) => weight,
};

/**
 * One alpha's insights as the CSV text of an absolute and a relative belief file. Columns for what those two
 * forms cannot say, such as a date or a score, are added where some insight needs them.
 */
export function formatBeliefs(beliefs: readonly Belief[]): { absolute: string; relative: string } {
  const format = (rows: readonly Belief[], fixed: Columns, optional: Columns): string => {
    const used = Object.entries(optional).filter(([, cell]) => rows.some((row) => cell(row) !== undefined));
    const columns = [...Object.entries(fixed), ...used];
    return formatCsv(
      columns.map(([heading]) => heading),
      rows.map((row) => columns.map(([, cell]) => cell(row))),
    );
  };
  const isAbsolute = ({ versus }: Belief): boolean => versus === undefined;
  return {
    absolute: format(beliefs.filter(isAbsolute), ABSOLUTE, { ...WHERE_USED, Stdev: ({ stdev }) => stdev }),
    relative: format(
      beliefs.filter((belief) => !isAbsolute(belief)),
      RELATIVE,
      { ...WHERE_USED, Confidence: ({ confidence }) => confidence },
    ),
  };
}
