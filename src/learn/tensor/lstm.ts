import { FLOAT_BYTES, requireShape, Tensor } from "./graph.js";

/**
 * The last hidden state of an LSTM (Hochreiter and Schmidhuber, 1997, with forget gates) that starts at zero.
 *
 *     i, f, g, o = W [xₜ, hₜ₋₁] + b      cₜ = σ(f) cₜ₋₁ + σ(i) tanh(g)      hₜ = σ(o) tanh(cₜ)
 *
 * x holds sequences of `steps` rows end to end, W is 4 hidden × (inputs + hidden) and the result has a row
 * for each sequence. `hidden` is a multiple of 4.
 */
export function lstm(x: Tensor, steps: number, weight: Tensor, bias: Tensor): Tensor {
  const { graph, columns: inputs } = x;
  const { run } = graph;
  const batch = x.rows / steps;
  const { rows: gateCount, columns: width } = weight;
  const hidden = gateCount / 4;
  requireShape(Number.isInteger(batch) && hidden % 4 === 0, "an LSTM's steps and hidden size");
  requireShape(width === inputs + hidden && bias.size === gateCount, "an LSTM's weight and bias");

  /** The steps lie end to end, so that one product can take them all. */
  const perStep = (columns: number): number[] => {
    const start = graph.reserve(steps * batch * columns);
    return Array.from({ length: steps }, (_, t) => start + t * batch * columns * FLOAT_BYTES);
  };
  const joined = perStep(width);
  const gates = perStep(gateCount);
  const squashed = perStep(hidden);
  const cells = [graph.zeros(batch * hidden), ...perStep(hidden)];
  const out = new Tensor(graph, batch, hidden);
  const inputBytes = inputs * FLOAT_BYTES;
  const W = weight.address;
  const usedAt = (step: number): number => (step === 0 ? inputs : width);
  /** Every step multiplies by the same weights, so they are packed once. */
  const packed = (depth: number, columns: number, from: number, down: number, across: number): number => {
    const to = graph.reserve(depth * 8 * Math.ceil(columns / 8));
    run.packOperand(depth, columns, from, down, across, to);
    return to;
  };

  const toGates = packed(width, gateCount, W, 1, width);
  for (let t = 0; t < steps; t++) {
    const [next, nextDown] = t + 1 < steps ? [joined[t + 1] + inputBytes, width] : [out.address, hidden];
    run.copyRows(batch, inputs, x.address + t * inputBytes, steps * inputs, joined[t], width);
    const [B, down, across] = t === 0 ? [W, 1, width] : [toGates, 0, 0];
    run.gemm(
      batch,
      gateCount,
      usedAt(t),
      joined[t],
      width,
      1,
      B,
      down,
      across,
      gates[t],
      gateCount,
      bias.address,
    );
    run.lstmStep(batch, hidden, gates[t], cells[t], cells[t + 1], squashed[t], next, nextDown);
  }

  return graph.record(out, [x, weight, bias], () => {
    const dHidden = out.gradient;
    const dCell = graph.zeros(batch * hidden);
    const dW = weight.gradientOrScratch;
    const dBias = bias.gradientOrScratch;
    const toHidden = packed(gateCount, hidden, W + inputBytes, width, 1);
    for (let t = steps - 1; t >= 0; t--) {
      const dGates = gates[t];
      run.lstmStepBackward(batch, hidden, dGates, cells[t], squashed[t], dHidden, dCell);
      if (t > 0) run.gemm(batch, hidden, gateCount, dGates, gateCount, 1, toHidden, 0, 0, dHidden, hidden, 0);
      if (x.tracked) {
        const dX = x.gradient + t * inputBytes;
        run.gemm(batch, inputs, gateCount, dGates, gateCount, 1, W, width, 1, dX, steps * inputs, dX);
      }
    }
    run.addRowsInto(steps * batch, gateCount, 1, gates[0], dBias);
    const addToWeight = (t: number, count: number): void =>
      run.gemm(
        gateCount,
        usedAt(t),
        count * batch,
        gates[t],
        1,
        gateCount,
        joined[t],
        width,
        1,
        dW,
        width,
        dW,
      );
    addToWeight(0, 1);
    if (steps > 1) addToWeight(1, steps - 1);
  });
}
