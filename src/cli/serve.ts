import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { OASIS } from '../formats/oasis';
import { InputError } from '../support/errors';
import { CONTENT_POLICY } from './policy';

const DEFAULT_PORT = 5170;
const LOOPBACK = '127.0.0.1';

/** Serves the built app on loopback, and from `data` nothing but the real outlines' archive. */
export async function serve(options: {
  port?: number | undefined;
  data?: string | undefined;
}): Promise<void> {
  const { port, data } = options;
  if (data !== undefined && !statSync(data, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`--data ${data}: there is no such folder.`);
  }
  const archive =
    data && [join(data, OASIS.file), join(data, 'corpus-callosum', OASIS.file)].find(existsSync);
  if (data && !archive) throw new InputError(`--data ${data}: the folder has no ${OASIS.file}.`);

  const app = sirv(fileURLToPath(new URL('../app', import.meta.url)), { etag: true });
  const server = createServer((request, response) => {
    response.setHeader('content-security-policy', CONTENT_POLICY);
    // Another site can point its own name at loopback, and would then be allowed to read the answers.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/.test(request.headers.host ?? '')) response.writeHead(403).end();
    else if (request.url !== `/data/${OASIS.file}`) app(request, response);
    else if (archive)
      response.writeHead(200, { 'content-type': 'application/zip' }).end(readFileSync(archive));
    else response.writeHead(204).end();
  });

  await new Promise<void>((resolve, reject) => {
    server.on('listening', resolve).on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EADDRINUSE' && port === undefined) server.listen(0, LOOPBACK);
      else
        reject(
          new InputError(
            `Port ${port} ${error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`}. Choose another with --port.`,
          ),
        );
    });
    server.listen(port ?? DEFAULT_PORT, LOOPBACK);
  });
  console.log(`Grassmann Lab is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
}
