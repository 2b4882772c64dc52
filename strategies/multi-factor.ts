import { InputError, Signal, SignalAlpha, Strategy } from "credence";

// It needs caps, sectors, and in the data folder's fields/ the files annual (net_income) and earnings (eps, eps_estimate).
const [actual, estimate] = [Signal.field("earnings.eps"), Signal.field("earnings.eps_estimate")];
const FACTORS: Record<string, Signal> = {
  momentum: Signal.close.change(231).lag(21),
  value: Signal.field("annual.net_income").over(Signal.marketCap),
  surprise: actual.minus(estimate).over(estimate.abs()),
};

/** Three textbook factors, ranked and made sector-neutral. Each earns its say by its own record. */
export default class MultiFactor extends Strategy {
  readonly alphas = this.parameter("factors", "momentum+value+surprise")
    .split("+")
    .map((name) => {
      if (!FACTORS[name]) throw new InputError(`There is no factor "${name}".`);
      const ranks = FACTORS[name].rank();
      return new SignalAlpha(name, this.parameter("bySector", true) ? ranks.neutralise("sector") : ranks);
    });
}
