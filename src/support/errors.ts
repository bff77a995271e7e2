/** A fault in what the user supplied. Its message is shown as it stands, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An input error that comes from how rows were grouped into subjects. */
export class SubjectError extends InputError {}

export const isInputError = (error: unknown): error is InputError => error instanceof InputError;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** An input error that one choice by the user settles. The app offers it, and the command line names its option. */
export class Question extends InputError {
  constructor(
    readonly option: string,
    message: string,
    readonly choices?: string[],
  ) {
    super(message);
  }
}

/** Says where an input error came from. */
export function withContext(place: string, error: unknown): unknown {
  if (isInputError(error)) error.message = `${place}: ${error.message}`;
  return error;
}

/** Runs `work`, and says where an input error came from. In a hot loop, `place` is worked out only if needed. */
export function within<T>(place: string | (() => string), work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw withContext(typeof place === 'string' ? place : place(), error);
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
export function aboutSpecimen<T>(id: string, work: () => T, noun = 'Specimen'): T {
  try {
    return work();
  } catch (error) {
    throw isInputError(error) ? new InputError(`${noun} ${id} ${error.message}.`) : error;
  }
}
