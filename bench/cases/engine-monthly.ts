import { timeEngine } from "../engine-row.js";
import TopDecileMomentum from "../strategies/top-decile.js";

await timeEngine({
  work: "engine: 500 × 5,040 days, monthly momentum",
  strategy: TopDecileMomentum,
  rule: "momentum",
  size: [500, 20],
  target: 20,
});
