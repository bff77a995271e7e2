import { transferHandlers, type TransferHandler } from 'comlink';
import { InputError, Question, SubjectError } from '../support/errors';

// Comlink sends a thrown error as its name and message alone. This handler keeps an input error's class and fields.

/** Subclasses come first, because an error is sent as the first class that it is an instance of. */
const CLASSES = [Question, SubjectError, InputError];

type Thrown = { value: unknown };

const defaultHandler = transferHandlers.get('throw') as TransferHandler<Thrown, unknown>;

const inputErrorHandler: TransferHandler<
  Thrown,
  { classIndex: number; fields: object } | { other: unknown }
> = {
  canHandle: (value) => defaultHandler.canHandle(value),
  serialize(thrown) {
    const { value } = thrown;
    if (!(value instanceof InputError)) return [{ other: defaultHandler.serialize(thrown)[0] }, []];
    const classIndex = CLASSES.findIndex((type) => value instanceof type);
    return [{ classIndex, fields: Object.assign({ message: value.message }, value) }, []];
  },
  deserialize(sent) {
    if ('other' in sent) return defaultHandler.deserialize(sent.other);
    throw Object.assign(Reflect.construct(CLASSES[sent.classIndex], []) as InputError, sent.fields);
  },
};

transferHandlers.set('throw', inputErrorHandler);
