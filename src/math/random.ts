/** Seeded random numbers: xoshiro128** (Blackman and Vigna, 2021). The same keys give the same stream. */
export class Random {
  #first = 0;
  #second = 0;
  #third = 0;
  #fourth = 0;
  #spareNormal = Number.NaN;

  /** Keys name the stream, such as the run's seed, a date and a symbol. */
  constructor(...keys: readonly (number | string)[]) {
    const text = keys.join("\u0000");
    [this.#first, this.#second, this.#third, this.#fourth] = [0, 1, 2, 3].map((word) => {
      let hash = scramble(0x9e3779b9 + word);
      for (let i = 0; i < text.length; i++) hash = scramble(hash + text.charCodeAt(i));
      return hash || 1;
    });
  }

  /** Uniform on the open interval (0, 1), in steps of 2⁻³². */
  uniform(): number {
    const first = this.#first;
    const second = this.#second;
    const third = this.#third ^ first;
    const fourth = this.#fourth ^ second;
    this.#first = first ^ fourth;
    this.#second = second ^ third;
    this.#third = third ^ (second << 9);
    this.#fourth = rotate(fourth, 11);
    return ((Math.imul(rotate(Math.imul(second, 5), 7), 9) >>> 0) + 0.5) / 2 ** 32;
  }

  /** A whole number from 0 to `bound` − 1. */
  integer(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  /** Standard normal, by the polar method. */
  normal(): number {
    const spare = this.#spareNormal;
    if (!Number.isNaN(spare)) {
      this.#spareNormal = Number.NaN;
      return spare;
    }
    for (;;) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const radius = x * x + y * y;
      if (radius >= 1) continue;
      const scale = Math.sqrt((-2 * Math.log(radius)) / radius);
      this.#spareNormal = y * scale;
      return x * scale;
    }
  }

  /** Shuffles in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.integer(i + 1);
      const moved = items[i];
      items[i] = items[j];
      items[j] = moved;
    }
    return items;
  }
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
