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

  const perStep = (columns: number, count: number): number[] =>
    Array.from({ length: count }, () => graph.reserve(batch * columns));
  const joined = perStep(width, steps);
  const gates = perStep(gateCount, steps);
  const squashed = perStep(hidden, steps);
  const cells = [graph.zeros(batch * hidden), ...perStep(hidden, steps)];
  const out = new Tensor(graph, batch, hidden);
  const inputBytes = inputs * FLOAT_BYTES;
  const W = weight.address;
  const usedAt = (step: number): number => (step === 0 ? inputs : width);

  for (let t = 0; t < steps; t++) {
    const [next, nextDown] = t + 1 < steps ? [joined[t + 1] + inputBytes, width] : [out.address, hidden];
    run.copyRows(batch, inputs, x.address + t * inputBytes, steps * inputs, joined[t], width);
    run.gemm(
      batch,
      gateCount,
      usedAt(t),
      joined[t],
      width,
      1,
      W,
      1,
      width,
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
    for (let t = steps - 1; t >= 0; t--) {
      const dGates = gates[t];
      run.lstmStepBackward(batch, hidden, dGates, cells[t], squashed[t], dHidden, dCell);
      run.addRowsInto(batch, gateCount, 1, dGates, dBias);
      run.gemm(gateCount, usedAt(t), batch, dGates, 1, gateCount, joined[t], width, 1, dW, width, dW);
      if (t > 0)
        run.gemm(
          batch,
          hidden,
          gateCount,
          dGates,
          gateCount,
          1,
          W + inputBytes,
          width,
          1,
          dHidden,
          hidden,
          0,
        );
      if (x.tracked) {
        const dX = x.gradient + t * inputBytes;
        run.gemm(batch, inputs, gateCount, dGates, gateCount, 1, W, width, 1, dX, steps * inputs, dX);
      }
    }
  });
}
