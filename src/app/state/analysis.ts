import { create } from 'zustand';
import { isInputError, messageOf } from '../../support/errors';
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
