import { open } from "node:fs/promises";
import { DefaultDeserializer, DefaultSerializer } from "node:v8";
import { crc32 } from "node:zlib";
import { writeFileAtomically } from "../../core/write-file.js";

/**
 * A cache file is a header (the key, a checksum of the rest, the outline's length), the outline (the value
 * in V8's own format, without its typed arrays), and those arrays, which are used where they lie.
 */
const KEY_BYTES = 32;
const CHECKED_FROM = KEY_BYTES + 4;
const HEADER_BYTES = CHECKED_FROM + 4;
const CHUNK_BYTES = 2 ** 23;
const ARRAY_TYPES: readonly (new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView)[] =
  [
    ...[Float64Array, Float32Array, Int32Array, Int16Array, Int8Array, BigInt64Array],
    ...[Uint32Array, Uint16Array, Uint8Array, Uint8ClampedArray, BigUint64Array],
  ];

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** Reads the chunks side by side, and checks each as it arrives. */
async function readChecked(path: string, key: Buffer): Promise<Buffer<ArrayBuffer> | undefined> {
  const file = await open(path);
  try {
    const bytes = Buffer.allocUnsafeSlow((await file.stat()).size);
    await file.read(bytes, 0, CHECKED_FROM, 0);
    if (!key.equals(bytes.subarray(0, KEY_BYTES))) return undefined;
    const chunks: Promise<Buffer>[] = [];
    for (let at = CHECKED_FROM; at < bytes.length; at += CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + CHUNK_BYTES);
      chunks.push(
        file.read(chunk, 0, chunk.length, at).then(
          () => chunk,
          () => chunk,
        ),
      );
    }
    let checksum = 0;
    for (const chunk of chunks) checksum = crc32(await chunk, checksum);
    return checksum === bytes.readUInt32LE(KEY_BYTES) ? bytes : undefined;
  } finally {
    await file.close();
  }
}

/** The value stored under `key`; undefined if the file is damaged or has another key. */
export async function readEntry(path: string, key: Buffer): Promise<unknown> {
  const bytes = await readChecked(path, key);
  if (bytes === undefined) return undefined;
  const outlineEnd = HEADER_BYTES + bytes.readUInt32LE(CHECKED_FROM);
  let offset = aligned(outlineEnd);
  const reader = Object.assign(new DefaultDeserializer(bytes.subarray(HEADER_BYTES, outlineEnd)), {
    _readHostObject(): ArrayBufferView {
      const Type = ARRAY_TYPES[reader.readUint32()];
      const array = new Type(bytes.buffer, bytes.byteOffset + offset, reader.readUint32());
      offset += aligned(array.byteLength);
      return array;
    },
  });
  reader.readHeader();
  return reader.readValue();
}

export function writeEntry(path: string, key: Buffer, value: unknown): void {
  const arrays: Uint8Array[] = [];
  const writer = Object.assign(new DefaultSerializer(), {
    _writeHostObject(array: NodeJS.TypedArray): void {
      writer.writeUint32(ARRAY_TYPES.findIndex((Type) => array instanceof Type));
      writer.writeUint32(array.length);
      arrays.push(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    },
  });
  writer.writeHeader();
  writer.writeValue(value);
  const outline = writer.releaseBuffer();
  const padded = (part: Uint8Array): Uint8Array[] =>
    part.length % 8 ? [part, new Uint8Array(8 - (part.length % 8))] : [part];
  const body = [outline, ...arrays].filter((part) => part.length > 0).flatMap(padded);
  const header = Buffer.concat([key], HEADER_BYTES);
  header.writeUInt32LE(outline.length, CHECKED_FROM);
  const checksum = body.reduce((sum, part) => crc32(part, sum), crc32(header.subarray(CHECKED_FROM)));
  header.writeUInt32LE(checksum, KEY_BYTES);
  writeFileAtomically(path, [header, ...body]);
}
