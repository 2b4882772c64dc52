import { decode, encode, type Field, field, readBytes, readIntegers, readStrings } from "./protobuf.js";

/** Field numbers and element types from onnx.proto. */
const MODEL = { graph: 7, opset: 8 };
const OPSET = { domain: 1, version: 2 };
const GRAPH = { node: 1, initialiser: 5, output: 12, valueInfo: 13 };
const NODE = { input: 1, output: 2, operator: 4, domain: 7 };
const TENSOR = { shape: 1, type: 2, name: 8, data: 9 };
const VALUE = { name: 1, type: 2, tensorType: 1, elementType: 1 };
const FLOAT = 1;
const INT8 = 3;

interface Node {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly fields: Field[];
}

interface Weight {
  readonly shape: readonly number[];
  readonly values: Float32Array;
}

export function createNode(
  operator: string,
  inputs: string[],
  outputs: readonly string[],
  domain = "",
): Node {
  const fields = [
    ...inputs.map((name) => field(NODE.input, name)),
    ...outputs.map((name) => field(NODE.output, name)),
    field(NODE.operator, operator),
    field(NODE.domain, domain),
  ];
  return { operator, inputs, outputs, fields };
}

/** An ONNX file, opened far enough to read and replace its weights and nodes. */
export class Network {
  /** In an order in which they can run. */
  nodes: Node[];
  readonly #model: Field[];
  readonly #tensors = new Map<string, Field[]>();
  #graph: Field[];

  constructor(file: Uint8Array) {
    const model = decode(file);
    const graph = readBytes(model, MODEL.graph).flatMap(decode);
    this.#model = model.filter(({ id }) => id !== MODEL.graph);
    this.#graph = graph.filter(({ id }) => ![GRAPH.node, GRAPH.initialiser, GRAPH.valueInfo].includes(id));
    this.nodes = readBytes(graph, GRAPH.node)
      .map(decode)
      .map((fields) => ({
        operator: readStrings(fields, NODE.operator)[0],
        inputs: readStrings(fields, NODE.input),
        outputs: readStrings(fields, NODE.output),
        fields,
      }));
    for (const tensor of readBytes(graph, GRAPH.initialiser).map(decode)) {
      this.#tensors.set(readStrings(tensor, TENSOR.name)[0], tensor);
    }
  }

  get weightNames(): string[] {
    return [...this.#tensors.keys()];
  }

  /** A copy of a tensor of 32-bit floats that is stored in the file. */
  weight(name: string): Weight | undefined {
    const tensor = this.#tensors.get(name) ?? [];
    const [data] = readBytes(tensor, TENSOR.data);
    if (!data || readIntegers(tensor, TENSOR.type)[0] !== FLOAT) return undefined;
    return {
      shape: readIntegers(tensor, TENSOR.shape),
      values: new Float32Array(new Uint8Array(data).buffer),
    };
  }

  setWeight(name: string, shape: readonly number[], values: Float32Array | Int8Array): void {
    this.#tensors.set(name, [
      ...shape.map((size) => field(TENSOR.shape, size)),
      field(TENSOR.type, values instanceof Int8Array ? INT8 : FLOAT),
      field(TENSOR.name, name),
      field(TENSOR.data, new Uint8Array(values.buffer, values.byteOffset, values.byteLength)),
    ]);
  }

  /** Lets nodes use the operators of a domain. */
  importDomain(domain: string): void {
    const domains = readBytes(this.#model, MODEL.opset).flatMap((set) =>
      readStrings(decode(set), OPSET.domain),
    );
    if (domains.includes(domain)) return;
    this.#model.push(field(MODEL.opset, [field(OPSET.domain, domain), field(OPSET.version, 1)]));
  }

  /** Drops the nodes after the one that makes `value`, which becomes the only output under `name`. */
  endAt(value: string, name: string): void {
    this.nodes = this.nodes.slice(0, this.nodes.findIndex(({ outputs }) => outputs.includes(value)) + 1);
    if (value !== name) this.nodes.push(createNode("Identity", [value], [name]));
    const type = field(VALUE.type, [field(VALUE.tensorType, [field(VALUE.elementType, FLOAT)])]);
    this.#graph = this.#graph.filter(({ id }) => id !== GRAPH.output);
    this.#graph.push(field(GRAPH.output, [field(VALUE.name, name), type]));
  }

  /** The file, without the weights that no node uses. */
  toBytes(): Uint8Array {
    const used = new Set(this.nodes.flatMap(({ inputs }) => inputs));
    const graph = [
      ...this.nodes.map(({ fields }) => field(GRAPH.node, fields)),
      ...[...this.#tensors].flatMap(([name, tensor]) =>
        used.has(name) ? field(GRAPH.initialiser, tensor) : [],
      ),
      ...this.#graph,
    ];
    return encode([...this.#model, field(MODEL.graph, graph)]);
  }
}
