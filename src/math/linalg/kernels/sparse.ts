// A sparse matrix P is a list of 16-byte legs, row after row: a weight, its column, and 1 if it ends its row.
import { mirror } from "./gram";
import { addMultiple } from "./vectors";

function legColumn(leg: usize): usize {
  return load<u32>(leg, 8);
}

/** out = the next row of P × A, or zeros where `a` is 0. It returns the leg after that row. */
function combineRow(legs: usize, a: usize, columns: usize, out: usize): usize {
  memory.fill(out, 0, columns << 3);
  let leg = legs;
  do {
    if (a != 0) addMultiple(out, a + ((legColumn(leg) * columns) << 3), columns, load<f64>(leg));
    leg += 16;
  } while (load<u32>(leg - 4) == 0);
  return leg;
}

/** out = PA, into rows that are `stride` entries apart. */
export function combineRows(
  legs: usize,
  rows: usize,
  a: usize,
  columns: usize,
  out: usize,
  stride: usize,
): void {
  for (let i: usize = 0, leg = legs; i < rows; i++)
    leg = combineRow(leg, a, columns, out + ((i * stride) << 3));
}

/** out += P(A + diag(d))Pᵀ, for symmetric matrices, where A is n × n, or zero if `a` is 0. `scratch` holds a row. */
export function addSandwich(
  legs: usize,
  rows: usize,
  a: usize,
  d: usize,
  n: usize,
  scratch: usize,
  out: usize,
): void {
  for (let i: usize = 0, start = legs; i < rows; i++) {
    const end = combineRow(start, a, n, scratch);
    for (; start < end; start += 16) {
      const at = legColumn(start) << 3;
      store<f64>(scratch + at, load<f64>(scratch + at) + load<f64>(start) * load<f64>(d + at));
    }
    let entry = out + ((i * rows) << 3);
    let sum: f64 = 0;
    for (let leg = legs; leg < end; leg += 16) {
      sum += load<f64>(leg) * load<f64>(scratch + (legColumn(leg) << 3));
      if (load<u32>(leg, 12) == 0) continue;
      store<f64>(entry, load<f64>(entry) + sum);
      entry += 8;
      sum = 0;
    }
  }
  mirror(out, rows);
}
