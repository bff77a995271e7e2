import type { Mode } from '../analysis/samples/request';
import type { AnalysisResult } from '../analysis/settings/jobs';
import type { Request } from '../analysis/settings/request';
import type { Progress } from '../support/progress';
import { Cancelled, WorkerClient, type Spawn } from './client';

/** A result with the request that it answers. */
export type Reply<Asked extends Request> = {
  [Name in Mode]: { mode: Name; request: Asked; result: AnalysisResult<Name> };
}[Mode];

export interface Listener<Asked extends Request> {
  /** `current` is false where a newer request is already waiting. Replies never arrive out of order. */
  answered(reply: Reply<Asked>, current: boolean): void;
  failed(error: unknown): void;
  progress: Progress;
}

/**
 * An analysis that a newer request has superseded is stopped once it has run this long. Quicker ones finish, so
 * that the fit keeps updating during a drag.
 */
const STALE_TIMEOUT_MS = 400;

/** Runs analyses one at a time on a dedicated worker. Of the requests that arrive meanwhile, only the newest is run. */
export class LatestAnalysis<Asked extends Request> {
  /** Short calls about the last analysis can use this worker too, since it has already embedded the samples. */
  readonly client: WorkerClient;
  private next: Asked | undefined;
  private startedAt: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    spawn: Spawn,
    private readonly listener: Listener<Asked>,
  ) {
    this.client = new WorkerClient(spawn);
  }

  submit(request: Asked): void {
    this.next = request;
    if (this.startedAt === undefined) void this.run();
    else
      this.timer ??= setTimeout(
        () => this.client.stop(),
        this.startedAt + STALE_TIMEOUT_MS - performance.now(),
      );
  }

  cancel(): void {
    this.next = undefined;
    if (this.startedAt !== undefined) this.client.stop();
  }

  private async run(): Promise<void> {
    while (this.next) {
      const request = this.next;
      this.next = undefined;
      this.startedAt = performance.now();
      try {
        const call = { dataset: request.dataset, onProgress: this.listener.progress };
        const result = await this.client.call<AnalysisResult<Mode>>(call, (remote) =>
          remote.analyse(request.mode, request.settings),
        );
        this.listener.answered({ mode: request.mode, request, result } as Reply<Asked>, !this.next);
      } catch (error) {
        if (!this.next && !(error instanceof Cancelled)) this.listener.failed(error);
      }
      clearTimeout(this.timer);
      this.timer = undefined;
    }
    this.startedAt = undefined;
  }
}
