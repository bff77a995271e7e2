import type { Remote } from 'comlink';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { create } from 'zustand';
import type { Dataset } from '../../datasets/dataset';
import { isInputError, messageOf } from '../../support/errors';
import type { Api } from '../../worker/api';
import { LatestAnalysis, type Answer } from '../../worker/latest';
import { requestOf, useScene } from './scene';
import { spawnWorker } from './workers';

export type FitAnswer = Extract<Answer, { name: 'fit' }>;
export type ReduceAnswer = Extract<Answer, { name: 'reduce' }>;

interface AnalysisState {
  /** The last result. It answers the scene as it is now only while the status is `done`. */
  answer?: Answer;
  status: 'running' | 'done' | 'stopped';
  progress?: { label: string; share?: number };
  /** Why it stopped, and whether the same request might work another time. */
  problem?: { message: string; retry: boolean };
}

export const useAnalysis = create<AnalysisState>(() => ({ status: 'running' }));

const stop = (message: string, retry: boolean) =>
  useAnalysis.setState({ status: 'stopped', problem: { message, retry } });

const runner = new LatestAnalysis(spawnWorker, {
  answered: (answer, current) =>
    useAnalysis.setState({ answer, status: current ? 'done' : 'running', problem: undefined }),
  failed: (error) => stop(messageOf(error), !isInputError(error)),
  progress: (label, share) => useAnalysis.setState({ progress: { label, share } }),
});

export function analyse(): void {
  const scene = useScene.getState();
  useAnalysis.setState({ status: 'running', progress: undefined });
  runner.submit(scene.mode, requestOf(scene));
}

export function cancelAnalysis(): void {
  runner.cancel();
  stop('Cancelled.', true);
}

/** There is no Run button: every change of the scene refits. */
export function followScene(): void {
  useScene.subscribe(analyse);
  analyse();
}

/**
 * The reply to a quick question for the analysis's own worker. The last reply stays until the next arrives, and
 * questions that are overtaken while one is out are never asked.
 */
export function useAside<Question extends { dataset: Dataset }, Reply>(
  question: Question | undefined,
  ask: (remote: Remote<Api>, question: Question) => Promise<Reply>,
): Reply | undefined {
  const [last, setLast] = useState<{ question: Question; reply?: Reply }>();
  const out = useRef(false);
  const idle = useAnalysis(({ status }) => status === 'done');
  const send = useEffectEvent(async (own: Question) => {
    out.current = true;
    const reply = await runner.lane
      .call({ dataset: own.dataset }, (remote) => ask(remote, own))
      .catch(() => undefined);
    out.current = false;
    setLast({ question: own, reply });
  });
  useEffect(() => {
    if (question && idle && !out.current && last?.question !== question) void send(question);
  }, [question, idle, last]);
  return question && last?.question.dataset === question.dataset ? last.reply : undefined;
}
