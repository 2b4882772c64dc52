import { cleanText, isRetweet } from "../../learn/text/words.js";

/** A retweet may be cut short, so it is matched on its opening. */
const OPENING_CHARACTERS = 60;

/** Tells retweets and repeated posts, which are not new evidence, from originals. Give it posts in order. */
export class Copies {
  readonly #memoryBars: number;
  /** The bar on which each text, and each opening, was last seen; oldest first. */
  readonly #lastSeen = new Map<string, number>();
  #bar = 0;

  constructor(memoryBars: number) {
    this.#memoryBars = memoryBars;
  }

  /** Whether the same words were posted within the last `memoryBars`. A post without text is an original. */
  isCopy(text: string, bar: number): boolean {
    if (text === "") return false;
    if (bar !== this.#bar) this.#advance(bar);
    const words = cleanText(text).toLowerCase();
    const opening = words.slice(0, OPENING_CHARACTERS);
    const seen = this.#lastSeen.has(isRetweet(text) ? opening : words);
    for (const key of [words, opening]) {
      this.#lastSeen.delete(key);
      this.#lastSeen.set(key, bar);
    }
    return seen;
  }

  #advance(bar: number): void {
    this.#bar = bar;
    for (const [key, seenOn] of this.#lastSeen) {
      if (seenOn > bar - this.#memoryBars) return;
      this.#lastSeen.delete(key);
    }
  }
}
