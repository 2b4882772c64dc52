export { type LoadOptions, loadMarket } from "../data/load-market.js";
