import { InputError } from "../../core/errors.js";
import { listNames } from "../../core/lists.js";
import { dot } from "../../math/linalg/matrix.js";
import { newVector } from "../../math/linalg/vector.js";
import { type Constraint, type Limit, type LimitSetting, sumBetween } from "./limit.js";

interface Sector {
  readonly name: string;
  /** 1 for each of its symbols, and 0 for the others. */
  readonly counted: Float64Array;
}

/** Today's sectors, by their names in lower case. `option` is the limit that needs them. */
function findSectors(
  { context: { slice, note }, symbols }: LimitSetting,
  option: string,
): Map<string, Sector> {
  const sectors = new Map<string, Sector>();
  let placed = 0;
  for (const [i, symbol] of symbols.entries()) {
    const name = slice.history.sector(symbol);
    if (name === undefined) continue;
    const sector = sectors.get(name.toLowerCase()) ?? { name, counted: newVector(symbols.length) };
    sector.counted[i] = 1;
    sectors.set(name.toLowerCase(), sector);
    placed++;
  }
  if (placed === 0) {
    throw new InputError(
      `${option} is set, but on ${slice.date} no symbol has a sector. Give sectors in securities.csv.`,
    );
  }
  if (placed < symbols.length) note(`Some symbols had no sector, so ${option} did not hold them.`);
  return sectors;
}

export class SectorCaps implements Limit {
  readonly #caps: number | Readonly<Record<string, number>>;

  constructor(caps: number | Readonly<Record<string, number>>) {
    this.#caps = caps;
  }

  constrain(setting: LimitSetting): Constraint[] {
    const sectors = findSectors(setting, "sectorCaps");
    const caps = this.#caps;
    const named =
      typeof caps === "number"
        ? [...sectors.keys()].map((key) => [key, caps] as const)
        : Object.entries(caps);
    return named.flatMap(([given, cap]) => {
      const sector = sectors.get(given.toLowerCase());
      if (sector)
        return [
          { name: `sectorCaps (${sector.name} ${cap})`, sums: sumBetween(sector.counted, -Infinity, cap) },
        ];
      const names = listNames([...sectors.values()].map(({ name }) => name).sort());
      setting.context.note(`sectorCaps names "${given}", but the universe had only ${names}.`);
      return [];
    });
  }
}

export class ActiveSectorLimit implements Limit {
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  constrain(setting: LimitSetting): Constraint[] {
    return [...findSectors(setting, "maxActiveSector").values()].map(({ name, counted }) => {
      const market = dot(counted, setting.marketWeights());
      return {
        name: `maxActiveSector (${name} ${this.#most})`,
        sums: sumBetween(counted, market - this.#most, market + this.#most),
      };
    });
  }
}
