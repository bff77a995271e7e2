import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  // The command is bundled with its libraries, so that it starts without searching for modules.
  ssr: { noExternal: isSsrBuild ? true : [] },
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        assetsDir: '',
        copyPublicDir: false,
        target: 'node20',
        license: { fileName: 'LICENSES.md' },
        rolldownOptions: { input: ['src/cli/main.ts', 'src/cli/thread.ts'] },
      }
    : { outDir: 'dist/app', license: { fileName: 'LICENSES.md' }, chunkSizeWarningLimit: 1000 },
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000 },
}));
