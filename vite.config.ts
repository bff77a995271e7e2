import react from '@vitejs/plugin-react';
import type { BuildEnvironmentOptions } from 'vite';
import { defineConfig } from 'vitest/config';

/** Node programs are bundled with their libraries, so that they start without searching for modules. */
const forNode = (outDir: string, input: string[]): BuildEnvironmentOptions => ({
  outDir,
  assetsDir: '',
  copyPublicDir: false,
  target: 'node20',
  license: { fileName: 'LICENSES.md' },
  rolldownOptions: { input },
});

export default defineConfig(({ isSsrBuild, mode }) => ({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  ssr: { noExternal: isSsrBuild ? true : [] },
  build: !isSsrBuild
    ? { outDir: 'dist/app', license: { fileName: 'LICENSES.md' }, chunkSizeWarningLimit: 1000 }
    : mode === 'bench'
      ? forNode('dist/bench', ['bench/speed.ts', 'bench/statistics.ts'])
      : forNode('dist/cli', ['src/cli/main.ts', 'src/cli/thread.ts']),
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000 },
}));
