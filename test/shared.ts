import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Files under `expected/` are ours. The rest is other people's data, which sits beside the checkout or nowhere. */
export const pathOf = (file) =>
  fileURLToPath(new URL(file.startsWith('expected/') ? file : `../../shared/${file}`, import.meta.url));

/** Skips a test, with the reason in its report, if the real data is absent. */
export const needs = (skip, file) => skip(!existsSync(pathOf(file)), `../shared/${file} is absent`);
