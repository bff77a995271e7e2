import { transferHandlers, type TransferHandler } from 'comlink';
import { InputError, Question, SubjectError } from '../support/errors';

// Comlink sends a thrown error as its name and message alone. This handler keeps an input error's class and fields.

/** Subclasses come first. */
const CLASSES = [Question, SubjectError, InputError];

type Thrown = { value: unknown };

const standard = transferHandlers.get('throw') as TransferHandler<Thrown, unknown>;

const typed: TransferHandler<Thrown, { place: number; fields: object } | { other: unknown }> = {
  canHandle: (value) => standard.canHandle(value),
  serialize(thrown) {
    const { value } = thrown;
    if (!(value instanceof InputError)) return [{ other: standard.serialize(thrown)[0] }, []];
    const place = CLASSES.findIndex((type) => value instanceof type);
    return [{ place, fields: Object.assign({ message: value.message }, value) }, []];
  },
  deserialize(sent) {
    if ('other' in sent) return standard.deserialize(sent.other);
    throw Object.assign(Reflect.construct(CLASSES[sent.place], []) as InputError, sent.fields);
  },
};

transferHandlers.set('throw', typed);
