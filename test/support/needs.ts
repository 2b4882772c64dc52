import { join } from "node:path";
import { describe, test } from "vitest";

/** A suite that needs something from outside the checkout: without it, skipped visibly, or failed in CI. */
export function describeNeeding(requirement, available, title, body) {
  if (available) describe(title, body);
  else if (process.env.CI) {
    test(title, () => {
      throw new Error(`CI must provide ${requirement}`);
    });
  } else describe(title, () => test.skip(`needs ${requirement}`, () => {}));
}

export const describeWithData = (title, body) =>
  describeNeeding("CREDENCE_TEST_DATA", process.env.CREDENCE_TEST_DATA, title, body);

export const dataPath = (...parts) => join(process.env.CREDENCE_TEST_DATA ?? "", ...parts);
