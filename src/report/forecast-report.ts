import type { ModelErrors } from "../analytics/forecast-tally.js";
import type { Chart } from "../core/chart.js";
import type { ForecastErrors } from "../research/forecast-errors.js";
import { formatNumber, formatPercent } from "./format.js";
import type { ChartReport } from "./html/chart-page.js";
import type { ReportTable } from "./html/page.js";

export function forecastHeading({ dates, forecasts }: ForecastErrors): string {
  return `${formatNumber(forecasts, 0)} forecasts of the next close, ${dates[0]} to ${dates.at(-1)}`;
}

export function forecastTable({ models }: ForecastErrors): ReportTable {
  const noChange = models[models.length - 1];
  // Five figures of the no-change error, whatever the unit of the prices.
  const priced = (model: ModelErrors, figure: "mse" | "mae" | "rmse"): string =>
    formatNumber(model[figure], Math.max(0, 4 - Math.floor(Math.log10(noChange[figure] || 1))));
  return {
    caption:
      "MSE, MAE and RMSE are of the close, so dear symbols count most. In the return's, all count alike.",
    header: ["model", "MSE", "MAE", "RMSE", "return RMSE", "return RMSE ÷ no-change"],
    rows: models.map((model) => [
      model.name,
      ...(["mse", "mae", "rmse"] as const).map((figure) => priced(model, figure)),
      formatPercent(model.returnRmse, 3),
      formatNumber(model.returnRmse / noChange.returnRmse, 4),
    ]),
  };
}

export function forecastReport(errors: ForecastErrors): ChartReport {
  const noChange = errors.models[errors.models.length - 1].runningReturnRmse;
  const chart: Chart = {
    kind: "lines",
    title: "Error beyond that of no change",
    caption:
      "The RMSE of all return forecasts so far, against the no-change forecast's. Skill lies below zero.",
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
    tables: [forecastTable(errors)],
    charts: [chart],
    seed: errors.seed,
  };
}
