import { sum } from "../../../math/statistics.js";

const VARINT = 0;
const BYTES = 2;
const FIXED_SIZES: Readonly<Record<number, number>> = { 1: 8, 5: 4 };

/** A field of a Protocol Buffers message. It needs no schema, so fields that we do not know pass through. */
export interface Field {
  readonly id: number;
  readonly wireType: number;
  /** Its value, without tag or length. The pieces are joined only once, since a model's weights are large. */
  readonly pieces: readonly Uint8Array[];
}

export function decode(message: Uint8Array): Field[] {
  const fields: Field[] = [];
  for (let at = 0; at < message.length; ) {
    const [tag, afterTag] = readVarint(message, at);
    const wireType = tag % 8;
    const [value, afterValue] = wireType in FIXED_SIZES ? [0, afterTag] : readVarint(message, afterTag);
    const start = wireType === BYTES ? afterValue : afterTag;
    at = wireType === VARINT ? afterValue : start + (wireType === BYTES ? value : FIXED_SIZES[wireType]);
    if (!(at <= message.length)) throw new RangeError("A field runs past the end of its message.");
    fields.push({ id: Math.floor(tag / 8), wireType, pieces: [message.subarray(start, at)] });
  }
  return fields;
}

export function encode(fields: readonly Field[]): Uint8Array {
  return Buffer.concat(toPieces(fields));
}

function toPieces(fields: readonly Field[]): Uint8Array[] {
  return fields.flatMap(({ id, wireType, pieces }) => [
    varint(id * 8 + wireType),
    ...(wireType === BYTES ? [varint(sum(pieces.map(({ length }) => length)))] : []),
    ...pieces,
  ]);
}

/** A field that holds a whole number, a string, bytes or a message. */
export function field(id: number, value: number | string | Uint8Array | Field[]): Field {
  if (typeof value === "number") return { id, wireType: VARINT, pieces: [varint(value)] };
  if (typeof value === "string") return { id, wireType: BYTES, pieces: [Buffer.from(value)] };
  return { id, wireType: BYTES, pieces: Array.isArray(value) ? toPieces(value) : [value] };
}

export function readBytes(fields: readonly Field[], id: number): Uint8Array[] {
  return fields
    .filter((entry) => entry.id === id)
    .map(({ pieces }) => (pieces.length === 1 ? pieces[0] : Buffer.concat(pieces)));
}

export function readStrings(fields: readonly Field[], id: number): string[] {
  return readBytes(fields, id).map((bytes) => Buffer.from(bytes).toString());
}

/** A repeated whole number, whether packed or not. */
export function readIntegers(fields: readonly Field[], id: number): number[] {
  const bytes = Buffer.concat(readBytes(fields, id));
  const integers: number[] = [];
  for (let at = 0; at < bytes.length; ) [integers[integers.length], at] = readVarint(bytes, at);
  return integers;
}

function readVarint(bytes: Uint8Array, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start, scale = 1; ; scale *= 128) {
    const byte = bytes[at++];
    value += (byte & 127) * scale;
    if (!(byte & 128)) return [value, at];
  }
}

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
  return Uint8Array.of(...bytes, rest);
}
