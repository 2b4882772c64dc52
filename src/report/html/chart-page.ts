import type { Chart } from "../../core/chart.js";
import { SIMULATED } from "../wording.js";
import { chartBlocks } from "./chart-blocks.js";
import type { Block, Page, ReportTable } from "./page.js";
import { type Provenance, repeatSection } from "./repeat.js";
import { notesBlocks } from "./verdict.js";

/** A page for a result that is not a backtest. A simulated `market` is flagged at the top. */
export interface ChartReport extends Provenance {
  readonly title: string;
  /** What was measured, and on what. */
  readonly subtitle?: string;
  /** What it found, in a few sentences. */
  readonly verdict?: string;
  /** What qualifies it. */
  readonly notes?: readonly string[];
  readonly tables?: readonly ReportTable[];
  readonly charts?: readonly Chart[];
}

export function chartPage(report: ChartReport): Page {
  const { title, subtitle = "", verdict, notes = [], tables = [], charts = [], market } = report;
  const figures = tables.map((table): Block => ({ ...table, kind: "table" }));
  return {
    title,
    subtitle,
    warning: market?.simulated ? SIMULATED : undefined,
    sections: [
      {
        title: "Result",
        blocks: [
          ...(verdict ? [{ kind: "lead", text: verdict } as const] : []),
          ...figures,
          ...notesBlocks(notes),
        ],
      },
      { title: "Charts", blocks: chartBlocks(charts) },
      repeatSection(report),
    ],
  };
}
