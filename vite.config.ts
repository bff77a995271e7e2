import react from '@vitejs/plugin-react';
import type { BuildEnvironmentOptions, Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { CONTENT_POLICY } from './src/cli/policy.ts';

const license = { fileName: 'LICENSES.md' };

/** Node programs are bundled with their libraries, so that they start without searching for modules. */
const forNode = (outDir: string, input: string[]): BuildEnvironmentOptions => ({
  outDir,
  assetsDir: '',
  copyPublicDir: false,
  target: 'node20',
  license,
  rolldownOptions: { input },
});

/** By `--mode`. Any other mode builds the app. */
const BUILDS: Record<string, BuildEnvironmentOptions | undefined> = {
  cli: { ssr: true, ...forNode('dist/cli', ['src/cli/main.ts', 'src/cli/thread.ts']) },
  bench: {
    ssr: true,
    ...forNode(
      'dist/bench',
      ['speed', 'statistics', 'features', 'browser'].map((name) => `bench/${name}.ts`),
    ),
  },
  library: {
    outDir: 'dist/library',
    copyPublicDir: false,
    minify: false,
    license,
    lib: { entry: 'src/library/index.ts', formats: ['es'], fileName: 'index' },
  },
};

/** The development server needs inline scripts, so only a build gets the policy. */
const contentPolicy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`,
    ),
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Grassmann Lab',
    short_name: 'Grassmann Lab',
    theme_color: '#ffffff',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
  // Routes are in the hash, so no other address is the app's.
  workbox: { globPatterns: ['**/*.{html,js,css,woff2}'], navigateFallback: null, clientsClaim: true },
});

export default defineConfig(({ mode }) => ({
  base: './',
  plugins: BUILDS[mode] ? [] : [react(), contentPolicy, offline],
  worker: { format: 'es' },
  ssr: BUILDS[mode] ? { noExternal: true, external: ['@playwright/test'] } : {},
  build: BUILDS[mode] ?? { outDir: 'dist/app', license, chunkSizeWarningLimit: 1000 },
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000 },
}));
