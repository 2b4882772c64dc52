const RETWEET = /^(?:\s*RT @\w+:?)+/;
const LINK = /\bhttps?:\/\/\S*/g;
/** A retweet that no longer fits ends in a piece of a word or link, and an ellipsis. */
const CUT_END = /(?:^|\s)\S*…\s*$/;

export function isRetweet(text: string): boolean {
  return RETWEET.test(text);
}

/** What a post says: its text on one line, without links or the marks of a retweet. */
export function cleanText(text: string): string {
  const own = isRetweet(text) ? text.replace(RETWEET, "").replace(CUT_END, "") : text;
  return own
    .replace(LINK, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}
