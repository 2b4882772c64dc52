/** One argument, for a POSIX shell. */
export function quote(argument: string): string {
  return /^[\w./-][\w./,:=+@%-]*$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}
