/** A fault in what the user supplied. Its message is shown as it stands, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Tests by name, because an error loses its class on the way out of a worker. */
export const isInputError = (error: unknown): error is Error =>
  error instanceof Error && error.name === 'InputError';

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs `work`, and says where an input error came from. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isInputError(error) ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** The result of `work`, or undefined where its input does not allow one. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** Runs `work`, whose input errors finish a sentence about one specimen. */
export function aboutSpecimen<T>(id: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isInputError(error) ? new InputError(`Specimen ${id} ${error.message}.`) : error;
  }
}
