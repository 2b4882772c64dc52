/** These change no result, and `--redis` may hold a password. */
const UNRECORDED = /^--(json$|(out|threads|redis)(=|$))/;

/** For a POSIX shell. */
function quote(argument: string): string {
  return /^[\w./-][\w./,:=+@%-]*$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}

/** The command line that gives this result again, safe to paste. */
export function recordedCommand(args: readonly string[] = process.argv.slice(2)): string {
  const kept: string[] = [];
  for (let i = 0; i < args.length; i++) {
    if (!UNRECORDED.test(args[i])) kept.push(quote(args[i]));
    else if (args[i] !== "--json" && !args[i].includes("=")) i++;
  }
  return ["credence", ...kept].join(" ");
}
