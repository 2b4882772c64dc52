import type { Chart } from "../core/chart.js";
import type { ForecastErrors, RankedModel } from "../research/forecast-errors.js";
import { counted, formatNumber, formatPercent } from "./format.js";
import type { ChartReport } from "./html/chart-page.js";
import type { ReportTable } from "./html/page.js";
import { inWords } from "./wording.js";

export function forecastHeading({ dates, forecasts }: ForecastErrors): string {
  return `${counted(forecasts, "forecast")} of the next close, ${dates[0]} to ${dates.at(-1)}`;
}

function rank(models: readonly RankedModel[]): RankedModel[] {
  return models.toSorted((a, b) => a.rank - b.rank);
}

export function forecastVerdict({ models }: ForecastErrors): string {
  const noChange = models[models.length - 1];
  const forecasters = rank(models.slice(0, -1));
  const sentence = (verdict: RankedModel["verdict"], isAhead: boolean, finding: string): string[] => {
    const found = forecasters.filter(
      (model) => model.verdict === verdict && model.rank < noChange.rank === isAhead,
    );
    return found.length > 0 ? [`${inWords(found.map(({ name }) => name))} ${finding}.`] : [];
  };
  const better = sentence("better", true, "beat the forecast of no change, by more than luck would explain");
  return [
    ...(better.length > 0 ? better : ["No model is shown to beat the forecast of no change."]),
    ...sentence("unclear", true, "led it, but that could be luck"),
    ...sentence("unclear", false, "did not lead it, but the gap could be luck"),
    ...sentence("worse", false, "trailed it, by more than luck would explain"),
  ].join(" ");
}

/** The ranking, and then the errors in the unit of the prices. */
export function forecastTables({ models }: ForecastErrors): ReportTable[] {
  const noChange = models[models.length - 1];
  // Five figures of the no-change error, whatever the unit of the prices.
  const priced = (model: RankedModel, figure: "mse" | "mae" | "rmse"): string =>
    formatNumber(model[figure], Math.max(0, 4 - Math.floor(Math.log10(noChange[figure] || 1))));
  const ranking = {
    title: "Ranked by the error of the return",
    caption: "The p-value is that of a Diebold-Mariano test against no change.",
    header: ["model", "return RMSE", "÷ no-change", "p-value"],
    rows: rank(models).map((model) => [
      model.name,
      formatPercent(model.returnRmse, 3),
      formatNumber(model.returnRmse / noChange.returnRmse, 4),
      model === noChange ? "" : formatNumber(model.pValue, 3),
    ]),
  };
  const closes = {
    title: "Errors of the close",
    caption: "Dear symbols count most in these, so they decide nothing.",
    folded: true,
    header: ["model", "MSE", "MAE", "RMSE"],
    rows: rank(models).map((model) => [
      model.name,
      ...(["mse", "mae", "rmse"] as const).map((figure) => priced(model, figure)),
    ]),
  };
  return [ranking, closes];
}

export function forecastReport(errors: ForecastErrors): ChartReport {
  const noChange = errors.models[errors.models.length - 1].runningReturnRmse;
  const chart: Chart = {
    kind: "lines",
    title: "Error beyond that of no change",
    caption:
      "The RMSE of all return forecasts so far, against the no-change forecast's. A model leads below zero, " +
      "and the test above says whether that is more than luck.",
    unit: "percent",
    dates: errors.dates,
    lines: errors.models.slice(0, -1).map(({ name, runningReturnRmse }) => ({
      name,
      values: runningReturnRmse.map((error, day) => (noChange[day] > 0 ? error / noChange[day] - 1 : null)),
    })),
  };
  return {
    title: "Forecast errors",
    subtitle: forecastHeading(errors),
    verdict: forecastVerdict(errors),
    tables: forecastTables(errors),
    charts: [chart],
    seed: errors.seed,
  };
}
