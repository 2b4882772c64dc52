/**
 * V8 compiles and collects garbage on cores that it takes to be spare, and the tests leave none. These flags cut that
 * work, and every supported Node has them.
 */
export const NODE_FLAGS = [
  "--min-semi-space-size=32",
  "--max-semi-space-size=64",
  "--single-threaded-gc",
  "--max-inlined-bytecode-size-cumulative=200",
];
