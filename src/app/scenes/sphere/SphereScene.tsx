import { Canvas, useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo, type MouseEvent, type PointerEvent } from 'react';
import type { Pixel, Size } from '../../../figures/viewport';
import { clamp } from '../../../support/numbers';
import { followPointer, placeIn, useSize } from '../../controls/hooks';
import { useCamera } from '../../view/camera';
import { useInks } from '../../view/theme';
import { hover, select, useView } from '../../view/view';
import {
  perpendicularBasis,
  axisOf,
  directionOf,
  dot3,
  facing,
  FIRST_VIEW,
  combine3,
  pointWithAxis,
  scale3,
  type Vector,
} from '../axes';
import { Handles } from '../Handles';
import { draggable, nearestTo, hitRadius, type SceneProps } from '../picture';
import { Arrows, Cursor, Curves, Globe, Highlight, Samples } from './layers';
import { radiusIn } from './parts';

const DISTANCE = 5;

/**
 * Objects are drawn in the order of the scene. By default three sorts them by when each was made, and by bounds cached
 * then, so the same picture could look different after a reload.
 */
const byRenderOrder = (a: { renderOrder: number }, b: { renderOrder: number }): number =>
  a.renderOrder - b.renderOrder;

function Camera({ eye, zoom, far }: { eye: Vector; zoom: number; far: number }) {
  const camera = useThree((state) => state.camera);
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    camera.up.set(0, 0, 1);
    camera.position.set(...scale3(eye, DISTANCE));
    camera.lookAt(0, 0, 0);
    Object.assign(camera, { zoom, far }).updateProjectionMatrix();
    invalidate();
  }, [camera, eye, zoom, far, invalidate]);
  return null;
}

/**
 * Lines or planes of R³ in a glass sphere. The view is orthographic, so the sphere's edge is a circle of known
 * size, and what lies under the pointer follows from two dot products.
 */
export default function SphereScene({ picture, editing }: SceneProps) {
  const [ref, size] = useSize();
  const [[azimuth, elevation], setAngles] = useCamera(FIRST_VIEW);
  const eye = useMemo(() => directionOf(azimuth, elevation), [azimuth, elevation]);
  const [right, up] = perpendicularBasis(eye);
  const radius = size ? radiusIn(size) : 1;
  const overSample = useView((view) => view.hovered !== undefined);
  const { ground } = useInks();
  const p = draggable(picture.marks).at(0)?.point.cols ?? 1;
  // The velocity is drawn at the end of the axis that faces the viewer for most of the curve.
  const nearEnd = picture.cursorAt && dot3(axisOf(picture.cursorAt(0.5).point), eye) < 0 ? -1 : 1;

  const pixelOf = (end: Vector, { width, height }: Size): Pixel => [
    width / 2 + radius * dot3(end, right),
    height / 2 - radius * dot3(end, up),
  ];

  /** The pointer's position relative to the centre, in units of the sphere's radius. */
  function positionOf(element: Element, event: { clientX: number; clientY: number }): [number, number] {
    const [x, y] = placeIn(element, event);
    return [(x - element.clientWidth / 2) / radius, (element.clientHeight / 2 - y) / radius];
  }

  /** The subspace whose axis is under the pointer, on the near side of the sphere (1) or the far side (−1). */
  const pointUnder = ([x, y]: [number, number], depth: number) =>
    pointWithAxis(
      combine3(combine3(right, x, up, y), 1, eye, depth * Math.sqrt(Math.max(0, 1 - x * x - y * y))),
      p,
    );

  function endUnder(event: MouseEvent<HTMLElement>) {
    const ends = draggable(picture.marks).flatMap(({ id, point }) =>
      [axisOf(point), scale3(axisOf(point), -1)].map((end) => ({
        id,
        depth: dot3(end, eye) < 0 ? -1 : 1,
        pixel: [dot3(end, right), dot3(end, up)] as [number, number],
      })),
    );
    return nearestTo(positionOf(event.currentTarget, event), ends, hitRadius(event) / radius);
  }

  function press(event: PointerEvent<HTMLElement>) {
    const element = event.currentTarget;
    const end = endUnder(event);
    if (!picture.marks.some(({ handle }) => handle)) select(end?.id);
    followPointer(event, (move) => {
      if (end && editing) editing.move(end.id, pointUnder(positionOf(element, move), end.depth), event);
      else
        setAngles([
          azimuth - (move.clientX - event.clientX) / radius,
          clamp(elevation + (move.clientY - event.clientY) / radius, -1.5, 1.5),
        ]);
    });
  }

  function addHere(event: MouseEvent<HTMLElement>) {
    const position = positionOf(event.currentTarget, event);
    if (!endUnder(event) && Math.hypot(...position) < 1) editing?.add?.(pointUnder(position, 1));
  }

  return (
    <div
      ref={ref}
      className="scene handled"
      role="presentation"
      style={{ cursor: overSample ? 'grab' : 'move' }}
      onPointerDown={press}
      onPointerMove={(event) => event.buttons === 0 && hover(endUnder(event)?.id)}
      onPointerLeave={() => hover(undefined)}
      onDoubleClick={addHere}
    >
      <div className="glass" style={{ width: 2 * radius }} />
      <Canvas
        role="img"
        aria-label={picture.summary}
        orthographic
        flat
        frameloop="demand"
        gl={{ preserveDrawingBuffer: true }}
        onCreated={({ gl }) => {
          gl.setOpaqueSort(byRenderOrder);
          gl.setTransparentSort(byRenderOrder);
        }}
        dpr={Math.min(3, devicePixelRatio * (document.fullscreenElement ? 2 : 1))}
        resize={{ offsetSize: true, scroll: false }}
      >
        <fog attach="fog" args={[ground, DISTANCE - 0.3, DISTANCE + 1.9]} />
        <Camera eye={eye} zoom={radius} far={picture.surface ? DISTANCE : 2 * DISTANCE} />
        <Globe />
        <Curves picture={picture} />
        <Samples marks={picture.marks} withRays={!picture.surface} />
        {picture.arrows && <Arrows arrows={picture.arrows} eye={eye} />}
        {!picture.surface && <Highlight marks={picture.marks} />}
        {picture.cursorAt && <Cursor at={picture.cursorAt} end={nearEnd} />}
      </Canvas>
      {size && (
        <Handles
          size={size}
          marks={picture.marks}
          editing={editing}
          pixelOf={({ point }) => pixelOf(facing(axisOf(point), eye), size)}
        />
      )}
    </div>
  );
}
