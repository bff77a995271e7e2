import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import type { FitResult } from '../../analysis/fitting/fit';
import { STUDIES, type StudyName, type StudyResult } from '../../analysis/settings/jobs';
import { askedStudies, type Choices } from '../../analysis/settings/settings';
import { PLACING_OPTIONS, type PredictionResult } from '../../analysis/studies/prediction';
import type { Dataset } from '../../datasets/dataset';
import { entryOf } from '../../document/document';
import { messageOf } from '../../support/errors';
import { keysOf } from '../../support/tables';
import type { Watch } from '../../worker/pool';
import { useAnalysis, type Analysis } from './analysis';
import { agreeOn, type WorkRequest } from './request';
import { useWork } from './work';
import { pool } from './workers';

// Runs the studies that the request asks for, and those that a view on screen needs. Components only read the results.

/** Placing new samples is run like a study, though it needs the fit and is not shared among workers. */
export type JobName = StudyName | 'prediction';
type JobResult<Name extends JobName> = Name extends StudyName ? StudyResult<Name> : PredictionResult;

interface Job {
  finished?: { request: WorkRequest; result: unknown } | undefined;
  /** The run that is under way, or that stopped with a problem. */
  run?: { request: WorkRequest; control: AbortController; share?: number; problem?: string } | undefined;
}

const useJobs = create<{ [Name in JobName]?: Job }>(() => ({}));

const update = (name: JobName, change: Job) =>
  useJobs.setState((jobs) => ({ [name]: { ...jobs[name], ...change } }));

const holdsFor = (name: JobName, a: WorkRequest, b: WorkRequest): boolean =>
  name === 'prediction'
    ? a.placed === b.placed && agreeOn(PLACING_OPTIONS, a, b)
    : agreeOn(STUDIES[name].options, a, b);

export const askedJobs = ({ mode, settings, placed }: WorkRequest): JobName[] => [
  ...askedStudies(mode, settings),
  ...(placed && mode === 'fit' ? ['prediction' as const] : []),
];

const withChoices = (request: WorkRequest, choices: Choices | undefined): WorkRequest =>
  choices ? { ...request, settings: { ...request.settings, ...choices } } : request;

/** What the views on screen need, with any settings of their own. */
const needs = new Set<{ name: JobName; choices: Choices | undefined }>();

/** A study waits this long, so that none starts in the middle of a drag. */
const SETTLE_MS = 250;

function compute(
  name: JobName,
  request: WorkRequest,
  { result }: Analysis,
  watch: Required<Watch>,
): Promise<unknown> {
  if (name !== 'prediction') return pool.study(name, request, watch);
  const { curve, residuals } = result as FitResult;
  const { dataset, settings, placed } = request;
  return pool.call(
    { dataset },
    (remote) => remote.predict(settings, { curve, residuals }, placed as Dataset),
    watch.signal,
  );
}

function start(name: JobName, request: WorkRequest, analysis: Analysis): void {
  const run = { request, control: new AbortController() };
  const { signal } = run.control;
  const report = (change: Job) => signal.aborted || update(name, change);
  const onProgress = (share: number) => report({ run: { ...run, share } });
  update(name, { run });
  setTimeout(() => {
    if (signal.aborted) return;
    compute(name, request, analysis, { signal, onProgress }).then(
      (result) => report({ finished: { request, result }, run: undefined }),
      (error: unknown) => report({ run: { ...run, problem: messageOf(error) } }),
    );
  }, SETTLE_MS);
}

let following = false;

/** Stops the runs that are no longer wanted, and starts those that are once the analysis is done. */
function reconcile(): void {
  const { request } = useWork.getState();
  const { analysis, status } = useAnalysis.getState();
  const wanted = new Map<JobName, WorkRequest>(
    following && status !== 'stopped'
      ? [
          ...askedJobs(request).map((name) => [name, request] as const),
          ...Array.from(needs, ({ name, choices }) => [name, withChoices(request, choices)] as const),
        ]
      : [],
  );
  for (const name of new Set([...keysOf(useJobs.getState()), ...wanted.keys()])) {
    const { run, finished } = useJobs.getState()[name] ?? {};
    const asked = wanted.get(name);
    if (run && asked && holdsFor(name, run.request, asked)) continue;
    if (run) {
      run.control.abort();
      update(name, { run: undefined });
    }
    const done = asked && finished && holdsFor(name, finished.request, asked);
    if (asked && !done && status === 'done' && analysis?.request === request) start(name, asked, analysis);
  }
}

/** Keeps the studies up to date until the function that it returns is called. */
export function followStudies(): () => void {
  following = true;
  const unsubscribe = useAnalysis.subscribe(reconcile);
  const unfollow = useWork.subscribe(reconcile);
  reconcile();
  return () => {
    following = false;
    unsubscribe();
    unfollow();
    reconcile();
  };
}

export interface StudyState<Result> {
  activity: string;
  /** The last result for this entry of the data list, with the request that it answers. It may be out of date. */
  last: { result: Result; request: WorkRequest } | undefined;
  /** The result, only if it is wanted and holds for the request on screen. */
  result: Result | undefined;
  running: boolean;
  share: number | undefined;
  problem: string | undefined;
  cancel: () => void;
  restart: () => void;
}

function stateOf<Name extends JobName>(
  name: Name,
  request: WorkRequest,
  { finished, run }: Job,
  wanted: boolean,
): StudyState<JobResult<Name>> {
  const current = run && holdsFor(name, run.request, request) ? run : undefined;
  const problem = wanted ? current?.problem : undefined;
  const related =
    wanted &&
    problem === undefined &&
    finished &&
    entryOf(finished.request.source) === entryOf(request.source);
  const last = related ? (finished as { result: JobResult<Name>; request: WorkRequest }) : undefined;
  const result = last && holdsFor(name, last.request, request) ? last.result : undefined;
  return {
    activity: name === 'prediction' ? 'Placing the new samples' : STUDIES[name as StudyName].activity,
    last,
    result,
    running: wanted && result === undefined && problem === undefined,
    share: current?.share,
    problem,
    cancel() {
      current?.control.abort();
      if (current) update(name, { run: { ...current, problem: 'Cancelled.' } });
    },
    restart() {
      update(name, { run: undefined });
      reconcile();
    },
  };
}

const NO_JOB: Job = {};

/**
 * A study of the request on screen. It runs if the request asks for it, or while the caller says that it is `needed`. `choices`
 * changes its settings, and must keep its identity between renders.
 */
export function useStudy<Name extends JobName>(
  name: Name,
  request: WorkRequest,
  { needed = false, choices }: { needed?: boolean; choices?: Choices } = {},
): StudyState<JobResult<Name>> {
  useEffect(() => {
    if (!needed) return undefined;
    const need = { name, choices };
    needs.add(need);
    reconcile();
    return () => {
      needs.delete(need);
      // Another component may be about to need the same study.
      queueMicrotask(reconcile);
    };
  }, [name, needed, choices]);
  const job = useJobs((jobs) => jobs[name]) ?? NO_JOB;
  return useMemo(
    () => stateOf(name, withChoices(request, choices), job, needed || askedJobs(request).includes(name)),
    [name, request, choices, job, needed],
  );
}

/** The result of a study that the request asks for, once there is one. Its progress causes no render. */
export function useStudyResult<Name extends JobName>(
  name: Name,
  request: WorkRequest,
): JobResult<Name> | undefined {
  const finished = useJobs((jobs) => jobs[name]?.finished);
  return useMemo(
    () => stateOf(name, request, { finished }, askedJobs(request).includes(name)).result,
    [name, request, finished],
  );
}

/** Every study that the request asks for. */
export function useAskedStudies(request: WorkRequest): [JobName, StudyState<unknown>][] {
  const jobs = useJobs();
  return askedJobs(request).map((name) => [name, stateOf(name, request, jobs[name] ?? NO_JOB, true)]);
}
