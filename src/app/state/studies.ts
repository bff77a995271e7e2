import { useEffect } from 'react';
import { create } from 'zustand';
import type { StudyName, StudyResult } from '../../analysis/jobs';
import type { Request } from '../../analysis/request';
import type { Settings } from '../../analysis/settings';
import type { Dataset } from '../../datasets/dataset';
import { messageOf } from '../../support/errors';
import { useAnalysis } from './analysis';
import { pool } from './workers';

const OF_HOLDING_OUT: (keyof Settings)[] = ['folds', 'margin', 'neighbours'];
const OF_THE_MODEL: (keyof Settings)[] = [...OF_HOLDING_OUT, 'model', 'breaks', 'threshold'];
const OF_THE_REDUCTION: (keyof Settings)[] = ['to', 'method', 'distance', 'offset', 'supervised'];

/** Settings that a study does not read, and so outlives. Any other change makes it out of date. */
const UNREAD: { [Name in StudyName]?: (keyof Settings)[] } = {
  permutation: OF_HOLDING_OUT,
  bootstrap: OF_HOLDING_OUT,
  comparison: ['model'],
  convergence: [...OF_THE_MODEL, 'solver'],
  overview: [...OF_THE_MODEL, ...OF_THE_REDUCTION, 'solver', 'alpha', 'sigma', 'seed'],
  groupTrends: OF_THE_MODEL,
  groupTest: OF_THE_MODEL,
  sequence: OF_HOLDING_OUT,
  posterSimulations: [...OF_HOLDING_OUT, ...OF_THE_REDUCTION, 'labels', 'bins', 'space'],
  posterShapes: OF_THE_REDUCTION,
};

function keyOf(name: StudyName, settings: Settings): string {
  const unread = new Set<string>(['between', ...(UNREAD[name] ?? [])]);
  return JSON.stringify(
    Object.entries(settings).filter(([key, value]) => value !== undefined && !unread.has(key)),
  );
}

/** What a run was of: the data, the scene's settings, and the study's own. */
interface Subject {
  dataset: Dataset;
  key: string;
  extra: string;
}

interface Slot {
  finished?: Subject & { by: string | undefined; result: unknown };
  run?: (Subject & { share?: number; problem?: string }) | undefined;
}

/** Each study's last result and its current run. The stage and the results panel share them. */
const useSlots = create<{ [Name in StudyName]?: Slot }>(() => ({}));

const update = (name: StudyName, change: Slot) =>
  useSlots.setState((slots) => ({ [name]: { ...slots[name], ...change } }));
const isOf = (a: Subject | undefined, b: Subject) =>
  a?.dataset === b.dataset && a.key === b.key && a.extra === b.extra;

/** A study waits this long, so that none starts in the middle of a drag. */
const SETTLE_MS = 250;

const active = new Map<StudyName, Subject & { control: AbortController; users: number }>();

/** Starts a run unless it is under way. It is cancelled once everything that wanted it has let go. */
function want(name: StudyName, subject: Subject): () => void {
  let run = active.get(name);
  if (!run || !isOf(run, subject) || run.control.signal.aborted) {
    run?.control.abort();
    active.set(name, (run = { ...subject, control: new AbortController(), users: 0 }));
    const { signal } = run.control;
    const report = (change: Slot) => signal.aborted || update(name, change);
    setTimeout(() => {
      const asked = useAnalysis.getState().answer?.request.settings;
      if (signal.aborted || !asked) return;
      const settings = { ...asked, ...(JSON.parse(subject.extra) as Partial<Settings>) };
      pool
        .study(
          name,
          { dataset: subject.dataset, settings },
          { signal, onProgress: (share) => report({ run: { ...subject, share } }) },
        )
        .then(
          (result) => report({ finished: { ...subject, by: settings.by, result }, run: undefined }),
          (error: unknown) => report({ run: { ...subject, problem: messageOf(error) } }),
        );
    }, SETTLE_MS);
  }
  const own = run;
  own.users++;
  return () => {
    if (--own.users === 0) own.control.abort();
  };
}

/** A study's result, only if it holds for this request. */
function resultFor<Name extends StudyName>(
  name: Name,
  { dataset, settings }: Request,
  { finished }: Slot = {},
) {
  return finished?.dataset === dataset && finished.key === keyOf(name, settings)
    ? (finished.result as StudyResult<Name>)
    : undefined;
}

export const studyResult = <Name extends StudyName>(name: Name, request: Request) =>
  resultFor(name, request, useSlots.getState()[name]);

export const useStudyResult = <Name extends StudyName>(name: Name, request: Request) =>
  useSlots((slots) => resultFor(name, request, slots[name]));

export interface StudyState<Result> {
  /** The last result for these specimens, which is out of date unless `fresh`. */
  result: Result | undefined;
  fresh: boolean;
  running: boolean;
  share: number | undefined;
  problem: string | undefined;
  cancel: () => void;
  restart: () => void;
}

/** Keeps a study of the current answer's request up to date for as long as it is `wanted`. */
export function useStudy<Name extends StudyName>(
  name: Name,
  request: Request,
  wanted: boolean,
  own: Partial<Settings> = {},
): StudyState<StudyResult<Name>> {
  const { finished, run } = useSlots((slots) => slots[name]) ?? {};
  const current = useAnalysis(({ status, answer }) => status === 'done' && answer?.request === request);
  const { dataset } = request;
  const [key, extra] = [keyOf(name, request.settings), JSON.stringify(own)];
  const subject = { dataset, key, extra };
  const { share, problem } = (isOf(run, subject) && run) || {};
  const fresh = isOf(finished, subject);
  const running = wanted && current && !fresh && problem === undefined;
  useEffect(
    () => (running ? want(name, { dataset, key, extra }) : undefined),
    [running, name, dataset, key, extra],
  );

  const related = finished?.dataset.name === dataset.name && finished.by === request.settings.by;
  return {
    result: related && problem === undefined ? (finished.result as StudyResult<Name>) : undefined,
    fresh,
    running,
    share,
    problem,
    cancel: () => update(name, { run: { ...subject, problem: 'Cancelled.' } }),
    restart: () => update(name, { run: undefined }),
  };
}
