/** Bad input, as opposed to a bug. The message gives the value, where it is, and the remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
}

export const STALLED = "The strategy waits on a promise that nothing is left to settle.";
