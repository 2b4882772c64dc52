import { createNode, type Network } from "./network.js";

const RUNTIME_DOMAIN = "com.microsoft";
/** Half of the 8-bit range, because processors without VNNI add pairs of products in 16 bits. */
const LEVELS = 63;

/** Stores the weights of every matrix product in bytes, with a scale for each column. */
export function quantise(network: Network): void {
  network.importDomain(RUNTIME_DOMAIN);
  network.nodes = network.nodes.map((node) => {
    const [input, name] = node.inputs;
    const weight = node.operator === "MatMul" ? network.weight(name) : undefined;
    if (weight?.shape.length !== 2) return node;
    const { shape, values } = weight;
    const columns = shape[1];
    const scales = new Float32Array(columns).fill(Number.EPSILON);
    for (let i = 0; i < values.length; i++) {
      scales[i % columns] = Math.max(scales[i % columns], Math.abs(values[i]) / LEVELS);
    }
    const bytes = new Int8Array(values.length);
    for (let i = 0; i < values.length; i++) bytes[i] = Math.round(values[i] / scales[i % columns]);
    network.setWeight(`${name}.bytes`, shape, bytes);
    network.setWeight(`${name}.scales`, [columns], scales);
    const inputs = [input, `${name}.bytes`, `${name}.scales`];
    return createNode("DynamicQuantizeMatMul", inputs, node.outputs, RUNTIME_DOMAIN);
  });
}
