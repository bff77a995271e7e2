import { defineConfig } from '@playwright/test';
import { findBrowser } from '../../scripts/browser.js';

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../../test-results',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    contextOptions: { reducedMotion: 'reduce' },
    // Requests that pass through a service worker escape a test's routes.
    serviceWorkers: 'block',
    launchOptions: { executablePath: findBrowser() },
  },
});
