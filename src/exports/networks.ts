export { InformerForecaster, type InformerOptions } from "../learn/networks/informer.js";
export { ITransformerForecaster } from "../learn/networks/itransformer.js";
export { LstmForecaster, type LstmOptions } from "../learn/networks/lstm.js";
export type { NetworkState } from "../learn/networks/network-forecaster.js";
export type { NetworkOptions, TransformerOptions } from "../learn/networks/options.js";
