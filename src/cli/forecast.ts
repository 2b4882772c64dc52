import { ArimaForecaster } from "../learn/arima/arima-forecaster.js";
import type { Forecaster } from "../learn/forecaster.js";
import { InformerForecaster } from "../learn/networks/informer.js";
import { ITransformerForecaster } from "../learn/networks/itransformer.js";
import { LstmForecaster } from "../learn/networks/lstm.js";
import { InputError } from "../math/errors.js";
import { formatNumber, formatPercent } from "../report/format.js";
import { checkOutputFolder, writeOutputFolder } from "../report/output-folder.js";
import { formatTable } from "../report/table.js";
import {
  type ForecastErrorOptions,
  type ForecastErrors,
  forecastErrors,
} from "../research/forecast-errors.js";
import type { DataFlags, OutputFlags } from "./flags.js";
import { marketFromFlags } from "./from-flags.js";
import { print, printJson } from "./print.js";
import { printNote, showProgress } from "./progress.js";

interface ForecastFlags
  extends DataFlags,
    OutputFlags,
    Pick<ForecastErrorOptions, "from" | "to" | "windowBars" | "refitBars" | "seed" | "cache"> {
  readonly model?: string[];
}

export async function forecast(flags: ForecastFlags): Promise<void> {
  const { symbols, from, to, windowBars, refitBars, seed, cache, out } = flags;
  const forecasters = forecastersNamed(flags.model);
  if (out !== undefined) checkOutputFolder(out, []);
  const market = await marketFromFlags(flags);
  const errors = await forecastErrors({
    ...{ market, forecasters, symbols, from, to, windowBars, refitBars, seed, cache },
    onProgress: showProgress,
    onLog: ({ date, message }) => printNote(`${date} ${message}`),
  });
  const summary = {
    from: errors.dates[0],
    to: errors.dates.at(-1),
    forecasts: errors.forecasts,
    simulated: market.simulated,
    models: errors.models.map(({ runningReturnRmse: _, ...figures }) => figures),
  };
  if (flags.json) printJson(summary);
  else print(`${heading(errors, market.simulated)}\n\n${table(errors)}`);
  for (const note of market.notes) printNote(`note: ${note}`);
  if (out === undefined) return;
  writeOutputFolder(out, summary, {});
  printNote(`Wrote the results to ${out}`);
}

function forecastersNamed(names?: readonly string[]): Forecaster[] {
  const all: Forecaster[] = [
    new ArimaForecaster(),
    new LstmForecaster(),
    new InformerForecaster(),
    new ITransformerForecaster(),
  ];
  const choices = `Choose from ${all.map(({ name }) => name).join(", ")}.`;
  if (names?.length === 0) throw new InputError(`--model names no model. ${choices}`);
  const named = (name: string): Forecaster => {
    const found = all.find((forecaster) => forecaster.name === name.toLowerCase());
    if (!found) throw new InputError(`There is no model "${name}". ${choices}`);
    return found;
  };
  return names?.map(named) ?? all;
}

function heading({ dates, forecasts }: ForecastErrors, simulated: boolean): string {
  return `${formatNumber(forecasts, 0)} forecasts of the next close, ${dates[0]} to ${dates.at(-1)}${simulated ? ", on simulated data" : ""}`;
}

function table({ models }: ForecastErrors): string {
  const noChange = models[models.length - 1];
  // Five figures of the no-change error, whatever the unit of the prices.
  const priced = (model: typeof noChange, figure: "mse" | "mae" | "rmse"): string =>
    formatNumber(model[figure], Math.max(0, 4 - Math.floor(Math.log10(noChange[figure] || 1))));
  return formatTable(
    ["model", "MSE", "MAE", "RMSE", "return RMSE", "÷ no-change"],
    models.map((model) => [
      model.name,
      ...(["mse", "mae", "rmse"] as const).map((figure) => priced(model, figure)),
      formatPercent(model.returnRmse, 3),
      formatNumber(model.returnRmse / noChange.returnRmse, 4),
    ]),
  );
}
