import type { Lesson } from '../lesson';
import { curvature } from './curvature';
import { distances } from './distances';
import { lineIsPoint } from './lineIsPoint';
import { linesAndPlanes } from './linesAndPlanes';
import { nesting } from './nesting';
import { regression } from './regression';
import { shapes } from './shapes';
import { shooting } from './shooting';
import { straightPaths } from './straightPaths';
import { videos } from './videos';

export const LESSONS: Lesson[] = [
  lineIsPoint,
  linesAndPlanes,
  distances,
  straightPaths,
  curvature,
  regression,
  shooting,
  shapes,
  videos,
  nesting,
];
