export * from "./arithmetic";
export { advanceAverage, advanceCrossing, advanceStrength } from "./averages";
export { advanceComoment, advanceSum, restateRing } from "./moments";
