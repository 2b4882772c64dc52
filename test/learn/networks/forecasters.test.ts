import { describe, expect, it } from "vitest";
import { realisedTargets } from "../../../src/learn/forecaster.js";
import { InformerForecaster } from "../../../src/learn/networks/informer.js";
import { ITransformerForecaster } from "../../../src/learn/networks/itransformer.js";
import { LstmForecaster } from "../../../src/learn/networks/lstm.js";
import { Random } from "../../../src/math/random.js";

const ROWS = 1000;
/** Threads change no result, and they poll while other tests hold the cores. */
const ONE_THREAD = { threads: 1 };

/** Column 0 is a return. It follows column 1 of three rows before with the given strength; column 2 is noise. */
function planted(strength: number) {
  const random = new Random("planted");
  const series = Array.from({ length: 4 }, () => {
    const data = Float64Array.from({ length: ROWS * 3 }, () => random.normal());
    for (let row = 3; row < ROWS; row++) {
      data[row * 3] = strength * data[(row - 3) * 3 + 1] + Math.sqrt(1 - strength ** 2) * data[row * 3];
    }
    return { rows: ROWS, columns: 3, data };
  });
  const targets = [{ column: 0, kind: "mean" as const }];
  return { series, targets, horizon: 2, train: origins(31, 700), validation: origins(702, 800), seed: 1 };
}

function origins(from: number, to: number) {
  return Array.from({ length: 4 * (to - from) }, (_, i) => ({
    series: i % 4,
    row: from + Math.floor(i / 4),
  }));
}

/** The squared error, as a share of that of the no-change forecast, a return of zero. */
function relativeError(forecaster, state, problem, at = origins(802, ROWS - 2)) {
  const forecasts = forecaster.predict(state, problem, at).data;
  const realised = realisedTargets(problem, at).data;
  const error = realised.reduce((sum, value, i) => sum + (value - forecasts[i]) ** 2, 0);
  return error / realised.reduce((sum, value) => sum + value ** 2, 0);
}

describe.each([LstmForecaster, InformerForecaster, ITransformerForecaster])("%o", (Forecaster) => {
  const problem = planted(0.8);
  const brief = new Forecaster({ trainingWindows: 256 });
  const briefProblem = { ...problem, validation: origins(702, 710) };
  const state = brief.fit(briefProblem);

  it("learns, with its defaults, a planted signal that the no-change forecast misses", () => {
    const forecaster = new Forecaster(ONE_THREAD);
    // The best possible is 1 − 0.8² = 0.36.
    const error = relativeError(forecaster, forecaster.fit(problem), problem);
    expect(error).toBeLessThan(0.55);
    expect(error).toBeGreaterThan(0.3);
  });

  it("gives the same bytes for the same seed, and others for another", () => {
    expect(brief.fit(briefProblem)).toEqual(state);
    expect(brief.fit({ ...briefProblem, seed: 2 }).weights).not.toEqual(state.weights);
  });

  it("forecasts from an origin's own window alone", () => {
    const all = brief.predict(state, problem, origins(900, 920)).data;
    const data = problem.series[1].data.slice((918 - brief.inputRows) * 3, 918 * 3);
    const cut = { ...problem, series: [{ rows: brief.inputRows, columns: 3, data }] };
    const [alone] = brief.predict(structuredClone(state), cut, [
      { series: 0, row: brief.inputRows - 1 },
    ]).data;
    expect(alone).toBe(all[17 * 4 + 1]);
    expect(alone).not.toBe(all[17 * 4]);
  });

  it("fits the smallest problem there is", () => {
    const forecaster = new Forecaster({ inputRows: 1, trainingWindows: 4 });
    const tiny = {
      ...problem,
      horizon: 1,
      train: [{ series: 0, row: 0 }],
      validation: [{ series: 0, row: 2 }],
    };
    expect(forecaster.predict(forecaster.fit(tiny), tiny, tiny.validation).data[0]).not.toBeNaN();
  });
});

describe("training", () => {
  it("stops early on noise, with weights that have not memorised it", () => {
    const noise = planted(0);
    const shares: number[] = [];
    const forecaster = new LstmForecaster();
    const state = forecaster.fit({ ...noise, onProgress: (share) => shares.push(share) });
    expect(shares.at(-2)).toBeLessThan(0.5);
    expect(shares.at(-1)).toBe(1);
    expect(relativeError(forecaster, state, noise)).toBeLessThan(1.02);
  });

  it("starts a refit from the last fit, which it leaves unchanged", () => {
    const problem = planted(0.8);
    const previous = new LstmForecaster({ ...ONE_THREAD, trainingWindows: 10_000 }).fit(problem);
    const before = structuredClone(previous);
    const brief = new LstmForecaster({ trainingWindows: 128 });
    expect(relativeError(brief, brief.fit({ ...problem, previous }), problem)).toBeLessThan(0.45);
    expect(relativeError(brief, brief.fit(problem), problem)).toBeGreaterThan(0.9);
    expect(previous).toEqual(before);
  });

  it("learns one target although another never varies", () => {
    const problem = planted(0.8);
    for (const { data } of problem.series) for (let row = 0; row < ROWS; row++) data[row * 3 + 2] = 0;
    problem.targets.push({ column: 2, kind: "mean" });
    const forecaster = new LstmForecaster({ ...ONE_THREAD, trainingWindows: 10_000 });
    expect(relativeError(forecaster, forecaster.fit(problem), problem)).toBeLessThan(0.45);
  });

  it("names what is wrong with an option, an origin, a state or a series", () => {
    expect(() => new LstmForecaster({ width: 30 })).toThrow("width is 30: must be a multiple of 4");
    expect(() => new InformerForecaster({ heads: 3 })).toThrow("must be a multiple of heads (3)");
    expect(() => new ITransformerForecaster({ epochs: 3 })).toThrow('no option "epochs"');
    const problem = planted(0);
    const forecaster = new LstmForecaster({ trainingWindows: 64 });
    const state = forecaster.fit(problem);
    expect(() => forecaster.predict(state, problem, [{ series: 0, row: 10 }])).toThrow(
      "does not have 12 rows",
    );
    expect(() => forecaster.predict(state, { ...problem, horizon: 5 }, [])).toThrow("Fit it afresh");
    expect(() => new LstmForecaster({ width: 8 }).predict(state, problem, [])).toThrow("Fit it afresh");
    problem.series[0].data.fill(Number.NaN);
    expect(() => forecaster.fit(problem)).toThrow("not finite");
  });
});
