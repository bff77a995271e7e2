import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

/** The built command serving the built app, on a free port unless `options` names one. */
export async function startServer(...options) {
  const child = spawn(process.execPath, [COMMAND, '--port', '0', ...options], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [printed] = await once(child.stdout, 'data');
  return { url: /http\S+/.exec(String(printed))[0], stop: () => child.kill() };
}
