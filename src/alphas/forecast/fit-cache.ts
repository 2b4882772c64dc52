import { InputError } from "../../core/errors.js";
import { Store } from "../../data/cache/store.js";

const fits = new Store("forecasts", { files: 2000, bytes: 1e9 });

/** The fit stored under `key`, or else a new one, which is then stored. */
export async function cachedFit<Fit>(
  key: string,
  fit: () => Promise<Fit>,
  warn: (message: string) => void,
): Promise<Fit> {
  const stored = await fits.read(key);
  if (stored !== undefined) return stored as Fit;
  const fresh = asStored(await fit());
  const failure = fits.write(key, fresh);
  if (failure) warn(`the fit could not be cached: ${failure.message}`);
  return fresh;
}

/** The first run gets what later ones will read, so that the two cannot differ. */
function asStored<Fit>(fit: Fit): Fit {
  try {
    return structuredClone(fit);
  } catch (error) {
    throw new InputError(
      `A forecaster with a settingsKey must fit plain data, but ${(error as Error).message} Return only objects, arrays and numbers, or leave the key out.`,
    );
  }
}
