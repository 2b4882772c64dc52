export { type ContractOptions, checkAlphaContract } from "./contract/alpha-contract.js";
