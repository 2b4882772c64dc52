const UNSAFE = /[^A-Z0-9.^=-]|^[.-]|^(?=(?:CON|PRN|AUX|NUL|COM\d|LPT\d)(?:\.|$))./gu;

/**
 * A symbol, percent-encoded so that it is one ordinary file on every system. Small letters are encoded for
 * disks that ignore case, and so is the start of a name that Windows keeps for a device, as in `CON.DE`.
 */
export function toFileName(symbol: string): string {
  return symbol.replace(UNSAFE, (character) =>
    Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&"),
  );
}
