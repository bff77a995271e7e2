import { morphologika } from './morphologika';
import { npy } from './npy';
import { ntsys } from './ntsys';
import { points } from './points';
import type { Reader } from './reader';
import { fcsv, markups } from './slicer';
import { stereomorph } from './stereomorph';
import { csv } from './tables/cells';
import { xlsx } from './tables/xlsx';
import { tps } from './tps';

/** The first that claims a file reads it. */
export const READERS: Reader[] = [
  tps,
  ntsys,
  morphologika,
  stereomorph,
  fcsv,
  markups,
  points,
  csv,
  xlsx,
  npy,
];

export const EXTENSIONS = [...new Set(READERS.flatMap((reader) => reader.extensions))];
