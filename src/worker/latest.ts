import type { AnalysisName, AnalysisResult } from '../analysis/jobs';
import type { Request } from '../analysis/request';
import type { Progress } from '../support/progress';
import { Cancelled, Lane, type Spawn } from './lane';

export type Answer = {
  [Name in AnalysisName]: { name: Name; request: Request; result: AnalysisResult<Name> };
}[AnalysisName];

export interface Listener {
  /** `current` is false where a newer request is already waiting. Answers never arrive out of order. */
  answered(answer: Answer, current: boolean): void;
  failed(error: unknown): void;
  progress: Progress;
}

/** An analysis that a newer request has overtaken may run this long. Quick ones finish, so a drag shows every fit it can. */
const PATIENCE_MS = 400;

/** Runs analyses one at a time on a worker of their own, always going on to the newest request. */
export class LatestAnalysis {
  /** Quick questions about the last answer can go here too: this worker has its samples embedded already. */
  readonly lane: Lane;
  private next: { name: AnalysisName; request: Request } | undefined;
  private startedAt: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    spawn: Spawn,
    private readonly listener: Listener,
  ) {
    this.lane = new Lane(spawn);
  }

  submit(name: AnalysisName, request: Request): void {
    this.next = { name, request };
    if (this.startedAt === undefined) void this.run();
    else this.timer ??= setTimeout(() => this.lane.stop(), this.startedAt + PATIENCE_MS - performance.now());
  }

  cancel(): void {
    this.next = undefined;
    if (this.startedAt !== undefined) this.lane.stop();
  }

  private async run(): Promise<void> {
    while (this.next) {
      const { name, request } = this.next;
      this.next = undefined;
      this.startedAt = performance.now();
      try {
        const call = { dataset: request.dataset, onProgress: this.listener.progress };
        const result = await this.lane.call<Answer['result']>(call, (remote) =>
          remote.analyse(name, request.settings),
        );
        this.listener.answered({ name, request, result } as Answer, !this.next);
      } catch (error) {
        if (!this.next && !(error instanceof Cancelled)) this.listener.failed(error);
      }
      clearTimeout(this.timer);
      this.timer = undefined;
    }
    this.startedAt = undefined;
  }
}
