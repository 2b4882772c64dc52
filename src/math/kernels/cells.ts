/** Numbers that lie side by side in the memory. A value of this type is only their address. */
@unmanaged
export class Cells {
  @inline
  @operator("[]")
  get(at: i32): f64 {
    return load<f64>(changetype<usize>(this) + ((<usize>at) << 3));
  }

  @inline
  @operator("[]=")
  set(at: i32, value: f64): void {
    store<f64>(changetype<usize>(this) + ((<usize>at) << 3), value);
  }

  /** This cell and the next. */
  @inline
  pair(at: i32): v128 {
    return v128.load(changetype<usize>(this) + ((<usize>at) << 3));
  }

  @inline
  setPair(at: i32, values: v128): void {
    v128.store(changetype<usize>(this) + ((<usize>at) << 3), values);
  }

  /** The cells from `count` further on. */
  @inline
  skip(count: i32): Cells {
    return changetype<Cells>(changetype<usize>(this) + ((<usize>count) << 3));
  }

  /** A cell that holds a whole number. Adding 2⁵² leaves that in the low bits, which is quicker than converting it. */
  @inline
  whole(at: i32): i32 {
    return <i32>reinterpret<i64>(this.get(at) + 4503599627370496.0);
  }
}
