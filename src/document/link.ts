import { sameValue } from '../options/values';
import { InputError, within } from '../support/errors';
import { DEFAULT_DRAWING, DEFAULT_VIEW, type LabDocument } from './document';
import { documentOfLink, FORMAT_VERSION } from './versions';

// A link is a document of built-in data, as JSON in base64url. It has no place for the user's own data.

const toText = (value: unknown): string =>
  btoa(
    Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte)).join(''),
  )
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replace(/=+$/, '');

function fromText(text: string): unknown {
  try {
    return JSON.parse(
      new TextDecoder().decode(
        Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
          letter.charCodeAt(0),
        ),
      ),
    );
  } catch {
    return undefined;
  }
}

const withoutDefaults = (values: object, defaults: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(values).filter(([key, value]) => !sameValue(value, defaults[key])));

/** The part of an address that holds a document; undefined for the user's own data. */
export const linkOf = (document: LabDocument): string | undefined =>
  document.source.kind === 'own'
    ? undefined
    : toText({
        version: FORMAT_VERSION,
        ...document,
        drawing: withoutDefaults(document.drawing, DEFAULT_DRAWING),
        view: withoutDefaults(document.view, DEFAULT_VIEW),
      });

export const LINK_FAILURE = 'This link cannot be opened';

export const parseLink = (text: string): LabDocument =>
  within(LINK_FAILURE, () => {
    const document = documentOfLink(fromText(text));
    if (document.source.kind === 'own') throw new InputError('it is damaged.');
    return document;
  });
