function storeMoments(
  origin: v128,
  sum: v128,
  squares: v128,
  count: v128,
  mean: usize,
  variance: usize,
): void {
  const shift = f64x2.div(sum, count);
  v128.store(mean, f64x2.add(origin, shift));
  v128.store(variance, f64x2.sub(f64x2.div(squares, count), f64x2.mul(shift, shift)));
}

/**
 * The mean and variance of each column over `count` rows, whose addresses are listed at `rows`. They are taken
 * about the first row, so that no digits cancel. It works on six columns at a time, and so reads and writes
 * up to five entries past the last.
 */
export function columnMoments(
  rows: usize,
  count: usize,
  columns: usize,
  means: usize,
  variances: usize,
): void {
  const size = f64x2.splat(<f64>count);
  for (let column: usize = 0; column < columns << 3; column += 48) {
    const first = load<usize>(rows) + column;
    const originA = v128.load(first);
    const originB = v128.load(first, 16);
    const originC = v128.load(first, 32);
    let sumA = f64x2.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let squaresA = sumA;
    let squaresB = sumA;
    let squaresC = sumA;
    for (let entry = rows + 4, end = rows + (count << 2); entry < end; entry += 4) {
      const row = load<usize>(entry) + column;
      const a = f64x2.sub(v128.load(row), originA);
      const b = f64x2.sub(v128.load(row, 16), originB);
      const c = f64x2.sub(v128.load(row, 32), originC);
      sumA = f64x2.add(sumA, a);
      sumB = f64x2.add(sumB, b);
      sumC = f64x2.add(sumC, c);
      squaresA = f64x2.add(squaresA, f64x2.mul(a, a));
      squaresB = f64x2.add(squaresB, f64x2.mul(b, b));
      squaresC = f64x2.add(squaresC, f64x2.mul(c, c));
    }
    storeMoments(originA, sumA, squaresA, size, means + column, variances + column);
    storeMoments(originB, sumB, squaresB, size, means + column + 16, variances + column + 16);
    storeMoments(originC, sumC, squaresC, size, means + column + 32, variances + column + 32);
  }
}
