// What a step keeps for each symbol, in a row that the kernels and TypeScript both read. Each constant is a cell's place.

/** Of an exponential average or an RSI: how many values it has taken in. */
export const SEEN = 0;
export const AVERAGE = 1;
export const AVERAGE_CELLS = 2;

export const LATEST = 1;
export const GAIN = 2;
export const MOVEMENT = 3;
export const STRENGTH_CELLS = 4;

// Of a deviation, correlation or beta. Sums are of distances from an origin near the values, which keeps their digits.
/** How many of the latest values in a row are known. */
export const KNOWN = 0;
export const ORIGIN_X = 1;
export const X = 2;
/** NaN where the sums must be added up afresh. */
export const XX = 3;
export const PEAK_XX = 4;
export const ORIGIN_Y = 5;
export const Y = 6;
export const YY = 7;
export const PEAK_YY = 8;
export const XY = 9;
export const COMOMENT_CELLS = 10;

// Which of those three a step is.
export const DEVIATION = 0;
export const CORRELATION = 1;
export const BETA = 2;
