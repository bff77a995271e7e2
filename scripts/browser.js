import { chromium } from '@playwright/test';
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

const onPath = () =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

/** Chromium or Chrome: from CHROME_PATH, from PATH, or else installed now. */
export function findBrowser() {
  const found = process.env.CHROME_PATH ?? onPath() ?? [chromium.executablePath()].find(existsSync);
  if (found) return found;
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    execSync('apt-get update -qq && apt-get install -y -qq chromium', { stdio: 'inherit' });
    return onPath();
  }
  execSync('npx playwright install --no-shell chromium', { stdio: 'inherit' });
  return chromium.executablePath();
}
