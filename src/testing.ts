export { type ContractOptions, checkAlphaContract } from "./research/contract/alpha-contract.js";
