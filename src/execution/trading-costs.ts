import type { CostModel } from "../account/costs.js";
import { latestBar, type Market } from "../data/market.js";
import { squareRootImpact } from "./impact.js";

interface CostSettings extends Pick<CostModel, "feeBps" | "feePerShare" | "minimumFee"> {
  readonly slippageBps: number;
  readonly impact: number;
  readonly borrowBps: number;
  readonly marginBps: number;
}

/** The costs that a run's options describe. */
export function tradingCosts(settings: CostSettings, { securities }: Market): CostModel {
  const { feeBps, feePerShare, minimumFee, slippageBps, impact, borrowBps, marginBps } = settings;
  const findImpact: CostModel["impact"] = (symbolId, index, quantity) =>
    squareRootImpact(securities[symbolId], latestBar(securities[symbolId], index), quantity, impact);
  return {
    feeBps,
    feePerShare,
    minimumFee,
    slippage: slippageBps / 10_000,
    impact: impact === 0 ? undefined : findImpact,
    proportionalRate: (feeBps + slippageBps) / 10_000,
    borrowRate: borrowBps / 10_000,
    marginRate: marginBps / 10_000,
  };
}
