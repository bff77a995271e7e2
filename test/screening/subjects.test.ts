import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { designed, DESIGNS, shareTaken } from '../../bench/subjects';
import { withInitialChoices } from '../../src/analysis/settings/opening';
import { checkedRequest } from '../../src/analysis/settings/request';
import { withSpecimenMoved } from '../../src/datasets/edit';
import { readDataset } from '../../src/formats/read';
import { study } from '../../src/library';
import { likelySubject, withSubjectFromIds } from '../../src/screening/subjects';
import { specimenAt } from '../../src/spaces/space';
import { seeded } from '../../src/support/random';
import { load, needs, pathOf, textFile } from '../helpers';

/** The default of the app, and that of the command and the module, which must agree. */
function subjectOf(dataset) {
  const { subject } = withInitialChoices(dataset).settings;
  expect(checkedRequest(dataset, 'fit', {}).settings.subject).toBe(subject);
  return subject;
}

const renamed = (dataset, from, name) => ({
  ...dataset,
  covariates: dataset.covariates.map((column) => (column.name === from ? { ...column, name } : column)),
});

const visits = (name = 'q', levels = 12) => designed(seeded(3), { name, levels, each: 3, share: 0.8 });

test.for([
  ['rid', 'RID'],
  ['repnum', 'specimen'],
  ['bids', 'subject'],
  ['order', 'subject'],
  ['site', undefined],
  ['species', undefined],
])('in %s.csv the subject is %s', async ([file, subject]) => {
  const dataset = await load(`expected/fits/${file}.csv`);
  expect(subjectOf(dataset)).toBe(subject);
  expect(study('validation', dataset, { by: 'age', folds: 10 }).folds).toBe(10);
});

test.for([
  ['rats.csv', 'rat'],
  ['corpus-callosum/adhd200.csv', undefined],
  ['brains-3d.csv', undefined],
  ['apes.csv', undefined],
])('in the real %s it is %s, whatever the columns are called', async ([file, subject], { skip }) => {
  needs(skip, `data/${file}`);
  const dataset = await load(`data/${file}`);
  expect(subjectOf(dataset)).toBe(subject);
  const covariates = dataset.covariates.map((column) => ({ ...column, name: `v${column.name}v` }));
  expect(subjectOf({ ...dataset, covariates })).toBe(subject && `v${subject}v`);
});

test('resemblance alone prefers subjects to the sites that hold them', async () => {
  const dataset = await load('expected/fits/order.csv');
  expect(subjectOf(renamed(renamed(dataset, 'subject', 'b'), 'site', 'a'))).toBe('b');
});

test('the module finds subjects under any name, also among bases', () => {
  expect(study('validation', visits(), { by: 'age', folds: 'loo', permutations: 9 }).folds).toBe(12);
  expect(subjectOf({ ...visits(), kind: 'bases' })).toBe('q');
});

test('a filter that leaves a few subjects leaves them subjects', () => {
  const where = [{ column: 'q', low: 0, high: 4 }];
  expect(checkedRequest(visits(), 'fit', { by: 'age', where }).settings.subject).toBe('q');
});

test('a few subjects are taken by name, but not a column that says who is a patient', () => {
  expect(subjectOf(visits('patient', 4))).toBe('patient');
  expect(subjectOf(visits('patient', 2))).toBeUndefined();
});

test('what the user states wins', () => {
  const stating = (dataset, isSubject) => ({
    ...dataset,
    covariates: dataset.covariates.with(1, { ...dataset.covariates[1], isSubject }),
  });
  expect(subjectOf(stating(visits('subject'), false))).toBeUndefined();
  expect(subjectOf(stating(visits('site', 4), true))).toBe('site');
});

test('moving a specimen does not change the subject', () => {
  const dataset = visits();
  const found = likelySubject(dataset);
  const scrambled = dataset.ids.reduce(
    (moved, id, i) => withSpecimenMoved(moved, id, specimenAt(dataset, (7 * i) % dataset.count)),
    dataset,
  );
  expect(likelySubject(scrambled)).toBe(found);
  expect(likelySubject({ ...scrambled, covariates: [...dataset.covariates] })).toBeUndefined();
});

test.for([
  [(s, v) => `sub-${s}_ses-${v}`, 'sub-0'],
  [(s, v) => `scans/ses-${v}_sub-${s}_T1w`, 'sub-0'],
  [(s, v) => `lab A.${s}.${v}.jpg`, 'lab A.0'],
  [(s, v) => `K${s}V${v}`, 'K0'],
  [(s, v) => `day${v}-mouse${s}`, 'mouse0'],
  [(s, v) => `K${s}_2021-0${1 + v}-${10 + s}`, 'K0'],
  [(s, v) => `${'abcdefghijkl'[s]}ensis_${1900 + 3 * s + v}`, undefined],
  [(s, v) => `drawer${(s + 4 * v) % 12}_${s}`, undefined],
])('the subject in IDs of pattern %# becomes a column', ([idOf, first]) => {
  const { covariates, ...rest } = visits();
  const ids = rest.ids.map((_, i) => idOf(Math.floor(i / 3), i % 3));
  const dataset = withSubjectFromIds({ ...rest, ids, covariates: covariates.slice(0, 1) });
  expect(likelySubject(dataset)?.text[0]).toBe(first);
  expect(dataset.covariates).toHaveLength(first ? 2 : 1);
});

test.for([
  ['tps/bee-wings-partial-scale.TPS', 'UCSB_IZC00008208'],
  ['nts/pone.0025630.s005.nts', 'Campo_T01'],
  ['tps/dolphin-mandibles-unscaled.TPS', undefined],
  ['morphologika/papionins.txt', undefined],
])('the real IDs of %s hold subjects such as %s', async ([file, first], { skip }) => {
  needs(skip, `formats/${file}`);
  expect(likelySubject(await load(`formats/${file}`))?.text[0]).toBe(first);
});

test('the subject in an ID can be named like any column', async () => {
  const text = readFileSync(pathOf('expected/fits/bids.csv'), 'utf8');
  const dataset = await readDataset([textFile('bids.csv', text)]);
  expect(study('validation', dataset, { by: 'age', subject: 'subject', folds: 'loo' }).folds).toBe(12);
});

test.for([
  ['12 subjects × 3, 80% theirs, any name', 1],
  ['no subjects: 12 × 3 of noise', 0],
  ['no subjects: a measurement with ties', 0],
  ['no subjects: 5 groups of 8, 80%', 0],
  ['no subjects: 12 groups of 8, 80%, named species', 0],
])('%s: taken in a share %d of simulations', ([name, share]) =>
  expect(shareTaken(DESIGNS[name], 20)).toBe(share),
);
