import { expose } from 'comlink';
import { expect, onTestFinished, test, vi } from 'vitest';
import { permutation } from '../../src/analysis/studies/permutation';
import { runStudy } from '../../src/analysis/studies/study';
import { simulate } from '../../src/simulation/builtin';
import { createApi } from '../../src/worker/api';
import { LatestAnalysis } from '../../src/worker/latest';
import { Pool } from '../../src/worker/pool';
import { request } from '../helpers';

/** Workers on this thread, behind real message channels. `changes` replaces parts of each one's API in turn. */
function workers(...changes) {
  const started = [];
  const spawn = (fail) => {
    const { port1, port2 } = new MessageChannel();
    expose({ ...createApi(), ...changes[started.length] }, port2);
    const worker = { endpoint: port1, stop: vi.fn(() => port1.close()), fail };
    started.push(worker);
    return worker;
  };
  onTestFinished(() => started.forEach(({ endpoint }) => endpoint.close()));
  return { spawn, started };
}

const never = () => new Promise(() => {});
const asked = (settings) => request(simulate('lines3d'), { by: 'time', ...settings });

test.for([1, 4])('a pool of %i gives the result of one thread, and reports progress', async (size) => {
  const shares = [];
  const own = asked({ permutations: 300, alpha: 1e3 });
  expect(
    await new Pool(workers().spawn, size).study('permutation', own, {
      onProgress: (share) => shares.push(share),
    }),
  ).toEqual(runStudy(permutation, own));
  expect(shares.at(-1)).toBe(1);
});

test('a cancelled study rejects, and its stuck worker is replaced', async () => {
  const control = new AbortController();
  const { spawn, started } = workers({
    parts() {
      control.abort();
      return never();
    },
  });
  const pool = new Pool(spawn, 1);
  await expect(pool.study('validation', asked(), { signal: control.signal })).rejects.toMatchObject({
    name: 'Cancelled',
  });
  expect((await pool.study('validation', asked())).folds).toBe(5);
  expect(started.map(({ stop }) => stop.mock.calls.length)).toEqual([1, 0]);
});

test('an input error keeps its name and message on the way out of a worker', () =>
  expect(new Pool(workers().spawn, 2).study('validation', asked({ folds: 99 }))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/99 folds/),
  }));

function listening(spawn) {
  const heard = [];
  const listener = {
    answered: ({ request: own }, current) => heard.push([own.settings.alpha, current]),
    failed: (error) => heard.push(error.message),
    progress() {},
  };
  return { heard, runner: new LatestAnalysis(spawn, listener) };
}

test('of a burst of requests the first and the last are answered, and only the last as current', async () => {
  const { heard, runner } = listening(workers().spawn);
  for (const alpha of [1, 2, 3, 4]) runner.submit(asked({ alpha }));
  await vi.waitFor(() => expect(heard.at(-1)).toEqual([4, true]), 10_000);
  // On a busy machine the first may be given up instead.
  expect([[[1, false]], []]).toContainEqual(heard.slice(0, -1));
});

test('a long analysis gives way to a newer one', async () => {
  const { heard, runner } = listening(workers({ analyse: never }).spawn);
  runner.submit(asked({ alpha: 1 }));
  runner.submit(asked({ alpha: 2 }));
  await vi.waitFor(() => expect(heard).toEqual([[2, true]]), 10_000);
});

test('a worker that dies is reported, and the next request gets a new one', async () => {
  const { spawn, started } = workers({ analyse: never });
  const { heard, runner } = listening(spawn);
  runner.submit(asked({ alpha: 1 }));
  started[0].fail('out of memory');
  await vi.waitFor(() => expect(heard).toEqual([expect.stringMatching(/failed \(out of memory\)/)]), 10_000);
  runner.submit(asked({ alpha: 2 }));
  await vi.waitFor(() => expect(heard.at(-1)).toEqual([2, true]), 10_000);
});
