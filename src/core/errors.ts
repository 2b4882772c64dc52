/** Bad input, as opposed to a bug. The message gives the value, where it is, and the remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
}
