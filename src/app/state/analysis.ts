import type { Remote } from 'comlink';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { create } from 'zustand';
import { heldAt } from '../../analysis/fitting/fit';
import { ANALYSES } from '../../analysis/settings/jobs';
import type { Dataset } from '../../datasets/dataset';
import { sameValue } from '../../options/values';
import { isInputError, messageOf } from '../../support/errors';
import type { Api } from '../../worker/api';
import { LatestAnalysis, type Reply } from '../../worker/latest';
import { agreeOn, type WorkRequest } from './request';
import { useWork } from './work';
import { spawnWorker } from './workers';

/** A result with the request that it answers. Views draw from this alone. */
export type Analysis = Reply<WorkRequest>;
export type FitAnalysis = Extract<Analysis, { mode: 'fit' }>;
export type ReduceAnalysis = Extract<Analysis, { mode: 'reduce' }>;

interface AnalysisState {
  /** The last result. It answers the document as it is now only while the status is `done`. */
  analysis?: Analysis | undefined;
  status: 'running' | 'done' | 'stopped';
  progress?: { label: string; share?: number };
  /** Why it stopped, and whether the same request might work another time. */
  problem?: { message: string; retry: boolean };
}

export const useAnalysis = create<AnalysisState>(() => ({ status: 'running' }));

/** Whether the last result is of other data. It stays until the next arrives, so that nothing flashes, but is inert. */
export function useResultIsOfOtherData(): boolean {
  const source = useWork(({ request }) => request.source);
  return useAnalysis(({ analysis }) => analysis !== undefined && analysis.request.source !== source);
}

const haveSameResult = (a: WorkRequest, b: WorkRequest): boolean =>
  a.mode === b.mode && agreeOn(ANALYSES[a.mode].options, a, b);

/** With no new result coming, one of other data is dropped. */
const stop = (message: string, retry: boolean) =>
  useAnalysis.setState(({ analysis }) => ({
    status: 'stopped',
    problem: { message, retry },
    analysis: analysis?.request.source === useWork.getState().request.source ? analysis : undefined,
  }));

/** A result that holds for the request on screen. Held values need no refit, so they are applied here. */
function forScreen(analysis: Analysis): Analysis {
  const { request } = useWork.getState();
  if (analysis.mode !== 'fit' || sameValue(request.settings.hold, analysis.request.settings.hold))
    return { ...analysis, request };
  return { ...analysis, request, result: heldAt(analysis.result, request.settings.hold) };
}

const finish = (analysis: Analysis) =>
  useAnalysis.setState({
    analysis: forScreen(analysis),
    status: 'done',
    problem: undefined,
  });

const runner = new LatestAnalysis<WorkRequest>(spawnWorker, {
  answered: (analysis, current) => (current ? finish(analysis) : useAnalysis.setState({ analysis })),
  failed: (error) => stop(messageOf(error), !isInputError(error)),
  progress: (label, share) => useAnalysis.setState({ progress: { label, share } }),
});

export function analyse(): void {
  useAnalysis.setState({ status: 'running', progress: undefined, problem: undefined });
  runner.submit(useWork.getState().request);
}

export function cancelAnalysis(): void {
  runner.cancel();
  stop('Cancelled.', true);
}

/** There is no Run button: a change to any option that the analysis reads starts it again. */
export function followRequest(): void {
  useWork.subscribe(({ request }, before) => {
    if (request === before.request) return;
    const { analysis, status } = useAnalysis.getState();
    if (status === 'running' && haveSameResult(request, before.request)) return;
    if (status !== 'running' && analysis && haveSameResult(request, analysis.request)) finish(analysis);
    else analyse();
  });
  analyse();
}

/**
 * Asks the analysis's own worker a quick question, and gives the last reply with the question that it answers.
 * Questions that are overtaken while one is out are never asked.
 */
export function useWorkerQuery<Query extends { dataset: Dataset }, Value>(
  query: Query | undefined,
  ask: (remote: Remote<Api>, query: Query) => Promise<Value>,
): { query: Query; value?: Value | undefined } | undefined {
  const [last, setLast] = useState<{ query: Query; value?: Value | undefined }>();
  const pending = useRef(false);
  const idle = useAnalysis(({ status }) => status === 'done');
  const send = useEffectEvent(async (asked: Query) => {
    pending.current = true;
    const value = await runner.client
      .call({ dataset: asked.dataset }, (remote) => ask(remote, asked))
      .catch(() => undefined);
    pending.current = false;
    setLast({ query: asked, value });
  });
  useEffect(() => {
    if (query && idle && !pending.current && last?.query !== query) void send(query);
  }, [query, idle, last]);
  return query && last?.query.dataset === query.dataset ? last : undefined;
}
