/** A fault in what the user supplied. Its message is shown as it stands, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An input error that comes from how rows were grouped into subjects. */
export class SubjectError extends InputError {}

export const isInputError = (error: unknown): error is InputError => error instanceof InputError;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/**
 * An input error that the user can resolve by setting one option. The app asks, and the command line names the
 * flag.
 */
export class Question extends InputError {
  constructor(
    readonly option: string,
    message: string,
  ) {
    super(message);
  }
}

/** Prefixes an input error's message with `place`, such as a file's name. Other errors are unchanged. */
export function withContext(place: string, error: unknown): unknown {
  if (isInputError(error)) error.message = `${place}: ${error.message}`;
  return error;
}

/** Runs `work`, and prefixes an input error with `place`. As a function, `place` is evaluated only on an error. */
export function within<T>(place: string | (() => string), work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw withContext(typeof place === 'string' ? place : place(), error);
  }
}

/** The result of `work`, or undefined if it throws an input error. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** Runs `work`, and turns an input error such as "has no area" into "Specimen 12 has no area." */
export function aboutSpecimen<T>(id: string, work: () => T, noun = 'Specimen'): T {
  try {
    return work();
  } catch (error) {
    throw isInputError(error) ? new InputError(`${noun} ${id} ${error.message}.`) : error;
  }
}
