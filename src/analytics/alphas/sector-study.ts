import type { Market } from "../../data/market.js";
import { SectorTracker } from "../../market/sectors.js";
import { newVector } from "../../math/linalg/vector.js";
import { rankValues } from "../../math/ranks/ranks.js";
import type { Forecasts } from "./forecasts.js";
import { type HorizonFigures, Study, type StudySettings } from "./study.js";

export interface SectorFigures {
  readonly sector: string;
  readonly horizons: readonly HorizonFigures[];
}

/** Studies forecasts within each sector, and with sectors taken out of both the forecasts and the returns. */
export class SectorStudy {
  readonly #market: Market;
  readonly #tracker: SectorTracker;
  readonly #studies: readonly Study[];
  readonly #neutral: Study;

  constructor(market: Market, settings: StudySettings) {
    this.#market = market;
    this.#tracker = new SectorTracker(market);
    this.#studies = this.#tracker.names.map(() => new Study(settings));
    this.#neutral = new Study(settings);
  }

  add({ index, ids, values }: Forecasts, returns: readonly Float64Array[]): void {
    if (this.#studies.length === 1) return;
    const sectors = this.#tracker.on(this.#market.days[index]);
    const groups = this.#studies.map((): number[] => []);
    for (let row = 0; row < ids.length; row++) groups[sectors[ids[row]]].push(row);
    // A symbol that is alone in its sector has nothing to be compared with.
    const rows = ([] as number[]).concat(...groups.filter((group) => group.length > 1));
    const groupedIds = new Int32Array(rows.length);
    for (let at = 0; at < rows.length; at++) groupedIds[at] = ids[rows[at]];
    const [forecasts, ...outcomes] = [values, ...returns].map((column) => gather(column, rows));
    let start = 0;
    groups.forEach(({ length }, sector) => {
      if (length < 2) return;
      const ranks = rankValues(forecasts.subarray(start, start + length));
      const own = outcomes.map((column) => column.subarray(start, start + length));
      this.#studies[sector].add(index, groupedIds.subarray(start, start + length), ranks, own);
      forecasts.set(ranks, start);
      own.forEach(subtractMean);
      start += length;
    });
    this.#neutral.add(index, groupedIds, rankValues(forecasts), outcomes);
  }

  /** Both are empty where the data has no sectors. */
  summarise(): { sectors: SectorFigures[]; sectorNeutral: HorizonFigures[] } {
    const sectors = this.#tracker.names
      .map((sector, at) => ({ sector, horizons: this.#studies[at].summarise() }))
      .filter(({ sector, horizons }) => sector !== "" && horizons[0].updates > 0)
      .sort((a, b) => (a.sector < b.sector ? -1 : 1));
    return { sectors, sectorNeutral: this.#studies.length > 1 ? this.#neutral.summarise() : [] };
  }
}

function gather(column: Float64Array, rows: readonly number[]): Float64Array {
  const gathered = newVector(rows.length);
  for (let at = 0; at < rows.length; at++) gathered[at] = column[rows[at]];
  return gathered;
}

function subtractMean(values: Float64Array): void {
  let total = 0;
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    total += values[i];
    count++;
  }
  for (let i = 0; i < values.length; i++) values[i] -= total / count;
}
