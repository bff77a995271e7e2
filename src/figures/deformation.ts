import { cross, groups, range } from 'd3-array';
import { polygonArea, polygonContains, polygonHull } from 'd3-polygon';
import { columns, tabulate, toRows, type Matrix } from '../linalg/matrix';
import { pickLandmarks } from '../screening/shapes';
import { determinant } from '../spaces/landmarks';
import { thinPlate } from '../spaces/spline';
import { bounds, clamp, evenIndices, linspace, percentile } from '../support/numbers';
import { brownToGreen } from './ramps';
import { dots, polyline, type Pixel, type Stroke, type Viewport } from './viewport';

/** The spline passes through at most this many landmarks, evenly chosen. */
const MOST_ANCHORS = 150;

/** Where the thin-plate spline from `start` to another shape takes some points. */
function warpFrom(start: Matrix, points: Matrix): (shape: Matrix) => Matrix {
  const anchors = evenIndices(start.rows, MOST_ANCHORS);
  const warp = thinPlate(pickLandmarks(start, anchors));
  return (shape) => warp(pickLandmarks(shape, anchors), points);
}

/** Square cells over a shape, `across` on its longer side. For 3D landmarks it lies in their middle plane. */
function latticeOver(shape: Matrix, across: number, spare: number) {
  const ranges = [0, 1].map((axis) => bounds(columns(shape, axis, 1).data));
  const side = ((1 + spare) * Math.max(...ranges.map(([low, high]) => high - low))) / across;
  const [xs, ys] = ranges.map(([low, high]) => {
    const cells = Math.max(2, Math.ceil((high - low) / side + spare * across - 1e-9));
    return linspace((low + high - cells * side) / 2, (low + high + cells * side) / 2, cells + 1);
  });
  const points = tabulate(
    xs.length * ys.length,
    shape.cols,
    (k, axis) => [xs[k % xs.length], ys[Math.floor(k / xs.length)], 0][axis],
  );
  return { points, wide: xs.length, tall: ys.length };
}

/** D'Arcy Thompson's grid: square over `start`, and bent as the shape has changed. */
export function deformationGrid(start: Matrix) {
  const [fine, every] = [60, 3];
  const { points, wide, tall } = latticeOver(start, fine, 0.08);
  const warp = warpFrom(start, points);
  const kept = (count: number) => range(0, count, every);
  const [across, down] = [kept(wide), kept(tall)];
  const path = (viewport: Viewport, shape: Matrix) => {
    const pixels = viewport.pixelsOf(warp(shape));
    const rows = down.map((y) => range(across[across.length - 1] + 1).map((x) => pixels[x + y * wide]));
    const uprights = across.map((x) => range(down[down.length - 1] + 1).map((y) => pixels[x + y * wide]));
    return [...rows, ...uprights].map(polyline).join('');
  };
  return { extent: points, path };
}

const LEVELS = 10;

/** Brown where the shape shrinks and green where it grows, at a share of the scale from −1 to 1. */
export const changeColour = (share: number): string => brownToGreen((1 + share) / 2);

export interface LocalChange {
  /** The scale runs from 1/limit to limit. */
  limit: number;
  strokes(viewport: Viewport, shape: Matrix): Stroke[];
}

function byLevel<Item>(items: Item[], logRatioOf: (item: Item) => number, limit: number): [string, Item[]][] {
  const levels = groups(items, (item) =>
    Math.round(LEVELS * clamp(logRatioOf(item) / Math.log(limit), -1, 1)),
  );
  return levels.map(([level, members]) => [changeColour(level / LEVELS), members]);
}

const logOf = (ratio: number): number => Math.log(Math.max(ratio, 1e-3));
const limitOf = (logRatios: number[]): number =>
  Math.max(1.01, Math.exp(percentile(logRatios.map(Math.abs), 0.95) || 0));

/** The ratio of volumes about each 3D landmark, by central differences of the spline. */
function volumeChange(start: Matrix, end: Matrix): LocalChange {
  const [low, high] = bounds(start.data);
  const step = (high - low) / 50;
  const probes = tabulate(
    6 * start.rows,
    3,
    (k, axis) =>
      start.data[Math.floor(k / 6) + axis * start.rows] +
      ((k % 6) >> 1 === axis ? (k % 2 ? -step : step) : 0),
  );
  const warp = warpFrom(start, probes);
  const logRatios = (shape: Matrix) => {
    const { rows, data } = warp(shape);
    const jacobianAt = (i: number) =>
      tabulate(
        3,
        3,
        (axis, j) => (data[6 * i + 2 * j + axis * rows] - data[6 * i + 2 * j + 1 + axis * rows]) / (2 * step),
      );
    return range(start.rows).map((i) => logOf(determinant(jacobianAt(i))));
  };
  const limit = limitOf(logRatios(end));
  return {
    limit,
    strokes(viewport, shape) {
      const [pixels, ratios] = [viewport.pixelsOf(shape), logRatios(shape)];
      const strokeWidth = clamp(200 / Math.sqrt(shape.rows), 8, 30);
      return byLevel(range(shape.rows), (i) => ratios[i], limit).map(([stroke, members]) => ({
        d: dots(members.map((i) => pixels[i])),
        stroke,
        strokeWidth,
      }));
    },
  };
}

/** The ratio of areas in each small cell of a 2D shape. */
function areaChange(start: Matrix, end: Matrix, outline: boolean): LocalChange {
  const { points, wide, tall } = latticeOver(start, 80, 0.03);
  const warp = warpFrom(start, points);
  const edgeOf = (corners: Pixel[]) => (outline ? corners : (polygonHull(corners) ?? corners));
  const flat = toRows(points) as Pixel[];
  const edge = edgeOf(toRows(start) as Pixel[]);
  const inside = flat.map((point) => polygonContains(edge, point));
  const cells = cross(range(wide - 1), range(tall - 1), (x, y) =>
    [0, 1, wide + 1, wide].map((step) => x + y * wide + step),
  ).filter((cell) => cell.some((k) => [0, -1, 1, -wide, wide].some((step) => inside[k + step])));
  const logRatioIn = (moved: Pixel[]) => (cell: number[]) =>
    logOf(polygonArea(cell.map((k) => moved[k])) / polygonArea(cell.map((k) => flat[k])));
  const limit = limitOf(
    cells.filter((cell) => inside[cell[0]]).map(logRatioIn(toRows(warp(end)) as Pixel[])),
  );
  return {
    limit,
    strokes(viewport, shape) {
      const moved = warp(shape);
      const pixels = viewport.pixelsOf(moved);
      const clip = `${polyline(edgeOf(viewport.pixelsOf(shape)))}Z`;
      return byLevel(cells, logRatioIn(toRows(moved) as Pixel[]), limit).map(([fill, members]) => ({
        d: members.map((cell) => `${polyline(cell.map((k) => pixels[k]))}Z`).join(''),
        fill,
        stroke: fill,
        strokeWidth: 1,
        clip,
      }));
    },
  };
}

/** Colours a shape by how much each part has grown since `start`, on a scale that suits the change by `end`. */
export const localChange = (start: Matrix, end: Matrix, outline: boolean): LocalChange =>
  start.cols === 3 ? volumeChange(start, end) : areaChange(start, end, outline);
