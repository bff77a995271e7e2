import { interpolateBrBG, interpolatePlasma } from 'd3-scale-chromatic';
import { test } from 'vitest';
import { brownToGreen, plasma } from '../../src/figures/ramps';
import { linspace } from '../../src/support/numbers';
import { expectSame } from '../helpers';

const levelsOf = (colour) =>
  colour.startsWith('#')
    ? colour.match(/\w\w/g).map((hex) => parseInt(hex, 16))
    : colour.match(/\d+/g).map(Number);

test('the ramps stay within 6 levels in 255 of the scales that they sample', () => {
  for (const share of linspace(0, 1, 101)) {
    expectSame(levelsOf(plasma(share)), levelsOf(interpolatePlasma(share)), 6);
    expectSame(levelsOf(brownToGreen(share)), levelsOf(interpolateBrBG(0.08 + 0.84 * share)), 6);
  }
});
