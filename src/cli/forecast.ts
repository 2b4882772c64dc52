import { InputError } from "../core/errors.js";
import { notesUpTo } from "../data/delistings.js";
import { ArimaForecaster } from "../learn/arima/arima-forecaster.js";
import type { Forecaster } from "../learn/forecaster.js";
import { InformerForecaster } from "../learn/networks/informer.js";
import { ITransformerForecaster } from "../learn/networks/itransformer.js";
import { LstmForecaster } from "../learn/networks/lstm.js";
import {
  forecastHeading,
  forecastReport,
  forecastTables,
  forecastVerdict,
} from "../report/forecast-report.js";
import { REPORT_FILE } from "../report/html/document.js";
import { checkOutputFolder } from "../report/output-folder.js";
import { formatTable } from "../report/table.js";
import { writeChartReport } from "../report/write-report.js";
import { type ForecastErrorOptions, forecastErrors } from "../research/forecast-errors.js";
import type { DataFlags } from "./data-flags.js";
import type { OutputFlags } from "./flags.js";
import { marketFromFlags } from "./market-from-flags.js";
import { print, printJson, printNotes, printWritten } from "./print.js";
import { printLog, showProgress } from "./progress.js";
import { recordedCommand } from "./recorded-command.js";

interface ForecastFlags
  extends DataFlags,
    OutputFlags,
    Pick<ForecastErrorOptions, "from" | "to" | "windowBars" | "refit" | "seed" | "cache"> {
  readonly model?: string[];
}

export async function forecast(flags: ForecastFlags): Promise<void> {
  const { symbols, from, to, windowBars, refit, seed, cache, out } = flags;
  const forecasters = forecastersNamed(flags.model);
  if (out !== undefined) checkOutputFolder(out, [REPORT_FILE]);
  const market = await marketFromFlags(flags);
  const errors = await forecastErrors({
    ...{ market, forecasters, symbols, from, to, windowBars, refit, seed, cache },
    onProgress: showProgress,
    onLog: printLog,
  });
  const notes = notesUpTo(market, errors.dates[errors.dates.length - 1]);
  const summary = {
    from: errors.dates[0],
    to: errors.dates.at(-1),
    forecasts: errors.forecasts,
    seed: errors.seed,
    simulated: errors.simulated,
    models: errors.models.map(({ runningReturnRmse: _, ...figures }) => figures),
    notes,
  };
  const heading = forecastHeading(errors) + (errors.simulated ? ", on simulated data" : "");
  const [ranking, closes] = forecastTables(errors).map(({ header, rows, title, caption }) =>
    [`${title}. ${caption}`, formatTable(header, rows)].join("\n"),
  );
  if (flags.json) printJson(summary);
  else print([heading, forecastVerdict(errors), ranking, closes].join("\n\n"));
  printNotes(notes);
  if (out === undefined) return;
  const report = { ...forecastReport(errors), notes, market, command: recordedCommand() };
  printWritten(out, writeChartReport(out, report, summary));
}

function forecastersNamed(names?: readonly string[]): Forecaster[] {
  const all: Forecaster[] = [
    new ArimaForecaster(),
    new LstmForecaster(),
    new InformerForecaster(),
    new ITransformerForecaster(),
  ];
  const choices = `Choose from ${all.map(({ name }) => name).join(", ")}.`;
  const named = (name: string): Forecaster => {
    const found = all.find((forecaster) => forecaster.name === name.toLowerCase());
    if (!found) throw new InputError(`There is no model "${name}". ${choices}`);
    return found;
  };
  return names?.map(named) ?? all;
}
