import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DefaultDeserializer, DefaultSerializer } from "node:v8";
import { crc32 } from "node:zlib";
import { cacheFolder } from "./cache-folder.js";

/**
 * A cache file is a header (the key, a checksum of the rest, the outline's length), the outline (the value
 * in V8's own format, without its typed arrays), and those arrays, which are used where they lie.
 */
const KEY_BYTES = 32;
const CHECKED_FROM = KEY_BYTES + 4;
const HEADER_BYTES = CHECKED_FROM + 4;
const CHUNK_BYTES = 2 ** 23;
const ARRAY_TYPES = [Float64Array, Int32Array];
const FOLDER_BYTES = 4e9;
const FOLDER_FILES = 200;
/** A file could change again within one tick of the file system's clock, and keep its times. */
const SETTLING_MILLISECONDS = 20;

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;
const digest = (value: unknown): Buffer => createHash("sha256").update(JSON.stringify(value)).digest();

/**
 * The result of `compute`, kept for as long as `files` and this code stay the same. `identity` tells one
 * entry from another. A cache that cannot be read or written only costs time.
 */
export async function cached<Value>(
  identity: unknown,
  files: readonly string[],
  compute: () => Promise<Value>,
): Promise<Value> {
  const stats = [...files, fileURLToPath(import.meta.url)].map((file) => statSync(file));
  const key = digest([
    identity,
    process.version,
    files,
    stats.map(({ size, ino, mtimeMs, ctimeMs }) => [size, ino, mtimeMs, ctimeMs]),
  ]);
  const path = join(cacheFolder("markets"), `${digest(identity).toString("hex", 0, 16)}.bin`);
  const stored = await readEntry(path, key).catch(() => undefined);
  if (stored !== undefined) return stored as Value;
  const isSettled = stats.every(({ ctimeMs }) => Math.abs(Date.now() - ctimeMs) > SETTLING_MILLISECONDS);
  const value = await compute();
  if (isSettled) await writeEntry(path, key, value).catch(() => undefined);
  return value;
}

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

async function readEntry(path: string, key: Buffer): Promise<unknown> {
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

async function writeEntry(path: string, key: Buffer, value: unknown): Promise<void> {
  const arrays: Uint8Array[] = [];
  const writer = Object.assign(new DefaultSerializer(), {
    _writeHostObject(array: Float64Array | Int32Array): void {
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

  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const temporary = `${path}.${randomUUID()}`;
  try {
    const file = await open(temporary, "wx");
    try {
      const writing = file.writev(body, HEADER_BYTES);
      header.writeUInt32LE(
        body.reduce((sum, part) => crc32(part, sum), crc32(header.subarray(CHECKED_FROM))),
        KEY_BYTES,
      );
      await writing;
      await file.write(header, 0, HEADER_BYTES, 0);
    } finally {
      await file.close();
    }
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
  removeOldest(dirname(path));
}

function removeOldest(folder: string): void {
  const entries = readdirSync(folder)
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  entries.forEach(({ path, stats }, rank) => {
    bytes += stats.size;
    if (rank >= FOLDER_FILES || (rank > 0 && bytes > FOLDER_BYTES)) rmSync(path, { force: true });
  });
}
