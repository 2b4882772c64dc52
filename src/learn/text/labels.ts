export const SENTIMENTS = ["negative", "neutral", "positive"] as const;
export type Sentiment = (typeof SENTIMENTS)[number];

const NAMES: Readonly<Record<Sentiment, RegExp>> = {
  negative: /^((very|strongly)[ _-])?(negative|neg|bearish|bear)$/,
  neutral: /^(neutral|neu)$/,
  positive: /^((very|strongly)[ _-])?(positive|pos|bullish|bull)$/,
};

/** The place in `SENTIMENTS` of a label such as "Bullish" or "NEGATIVE"; −1 if its name does not say. */
export function parseLabel(label: string): number {
  const name = label.normalize("NFKC").trim().replace(/\.$/, "").toLowerCase();
  return SENTIMENTS.findIndex((sentiment) => NAMES[sentiment].test(name));
}

/** P(positive) − P(negative), from probabilities in the order of `SENTIMENTS`. */
export function sentimentScore(probabilities: ArrayLike<number>): number {
  return probabilities[2] - probabilities[0];
}
