import { numberColumn } from '../datasets/dataset';
import type { Collection } from '../screening/collection';

/** The 32 corpus callosum outlines of the regression paper. They are not ours to ship, so the app fetches them. */
export const OASIS = {
  name: 'Corpus callosum, 32 real outlines',
  file: 'cc-shapes.zip',
  url: 'https://raw.githubusercontent.com/tomfletcher/GeometryOfData/24b5a15ab22d4b37bdcb047b978c58489d012d9e/homeworks/cc-shapes.zip',
  sha256: '689098e9bfd39bfff79524f177accbd506ca70f1f397b57de79df2e7cabde717',
  bytes: 18947,
};

const CREDIT = 'Outlines by P. T. Fletcher, from OASIS-1 (Marcus et al. 2007).';

const INFERRED = ' The ages are inferred by matching outlines to scans, and are not the authors’.';

/** The credit of a data set once its ages have been replaced. */
export const withoutInferredAges = (credit: string | undefined) => credit?.replace(INFERRED, '');

/** For cc.00 to cc.31. The archive holds no ages: these come from matching each outline to the public scans. */
const INFERRED_AGES = [
  74, 55, 24, 20, 52, 81, 19, 48, 24, 58, 43, 65, 80, 23, 38, 47, 20, 48, 24, 21, 46, 73, 77, 67, 63, 49, 60,
  83, 64, 90, 69, 31,
];

export async function isOasisArchive(bytes: Uint8Array): Promise<boolean> {
  if (bytes.length !== OASIS.bytes) return false;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes.slice()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === OASIS.sha256;
}

/** Adds what is known of the outlines. Ages that came with them in a table are kept. */
export function asOasis(dataset: Collection): Collection {
  const known = {
    ...dataset,
    name: OASIS.name,
    outline: true,
    credit: CREDIT,
    paperSpace: 'affine' as const,
  };
  if (dataset.covariates.some(({ name }) => name.toLowerCase() === 'age')) return known;
  const ages = dataset.records.map(({ id }) => INFERRED_AGES[Number(id.slice('cc.'.length))]);
  return {
    ...known,
    covariates: [...dataset.covariates, numberColumn('age', ages, 'years')],
    credit: CREDIT + INFERRED,
  };
}
