import { useThree } from '@react-three/fiber';
import { pairs, range } from 'd3-array';
import { useEffect, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Object3D,
  Vector3,
  type InstancedMesh,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { across, mix, type Vector } from '../axes';

// The few things that 3D scenes are drawn with. Each is one draw call, however many items it holds.

export interface Segment {
  from: Vector;
  to: Vector;
  colour: string;
}

export const segmentsThrough = (points: Vector[], colourAt: (k: number) => string): Segment[] =>
  pairs(points).map(([from, to], k) => ({ from, to, colour: colourAt(k) }));

/** The circle at an angle from an axis; at π/2, the great circle across it. */
export function circleAbout(axis: Vector, angle = Math.PI / 2, radius = 1, steps = 64): Vector[] {
  const [east, north] = across(axis);
  return range(steps + 1).map((k) => {
    const turn = (2 * Math.PI * k) / steps;
    return mix(
      axis,
      radius * Math.cos(angle),
      mix(east, Math.cos(turn), north, Math.sin(turn)),
      radius * Math.sin(angle),
    );
  });
}

const parsed = new Map<string, Color>();

function colourOf(css: string): Color {
  if (!parsed.has(css)) parsed.set(css, new Color(css));
  return parsed.get(css) as Color;
}

function useDisposed<Thing extends { dispose(): void }>(thing: Thing): Thing {
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    invalidate();
    return () => thing.dispose();
  }, [thing, invalidate]);
  return thing;
}

interface LinesProps {
  segments: Segment[];
  width: number;
  opacity?: number;
}

/** Lines of a width in pixels, which WebGL's own cannot have. They fade with depth, as the fog sets. */
export function Lines({ segments, width, opacity = 1 }: LinesProps) {
  const material = useDisposed(
    useMemo(
      () =>
        new LineMaterial({
          linewidth: width,
          opacity,
          vertexColors: true,
          transparent: opacity < 1,
          depthWrite: opacity === 1,
          fog: true,
        }),
      [width, opacity],
    ),
  );
  const geometry = useDisposed(
    useMemo(() => {
      const [positions, colours] = [
        new Float32Array(6 * segments.length),
        new Float32Array(6 * segments.length),
      ];
      segments.forEach(({ from, to, colour }, k) => {
        positions.set(from, 6 * k);
        positions.set(to, 6 * k + 3);
        colourOf(colour).toArray(colours, 6 * k);
        colourOf(colour).toArray(colours, 6 * k + 3);
      });
      return new LineSegmentsGeometry().setPositions(positions).setColors(colours);
    }, [segments]),
  );
  const lines = useMemo(() => new LineSegments2(geometry, material), [geometry, material]);
  return segments.length > 0 ? <primitive object={lines} /> : null;
}

export interface Triangle {
  corners: [Vector, Vector, Vector];
  colour: string;
}

/** A translucent surface. */
export function Sheet({ triangles, opacity }: { triangles: Triangle[]; opacity: number }) {
  const geometry = useDisposed(
    useMemo(() => {
      const attribute = (values: number[]) => new BufferAttribute(Float32Array.from(values), 3);
      return new BufferGeometry()
        .setAttribute('position', attribute(triangles.flatMap(({ corners }) => corners.flat())))
        .setAttribute(
          'color',
          attribute(
            triangles.flatMap(({ corners, colour }) => corners.flatMap(() => colourOf(colour).toArray())),
          ),
        );
    }, [triangles]),
  );
  return (
    <mesh geometry={geometry}>
      <meshBasicMaterial
        vertexColors
        transparent
        opacity={opacity}
        side={DoubleSide}
        depthWrite={false}
        forceSinglePass
      />
    </mesh>
  );
}

export interface Instance {
  /** Where it is; or for a disc, which is at the origin, the way it faces. */
  at: Vector;
  colour: string;
  size: number;
}

const FACING = new Vector3(0, 0, 1);

/** Copies of the geometry and material given as children. */
export function Instances({
  items,
  facing = false,
  children,
}: {
  items: Instance[];
  facing?: boolean;
  children: ReactNode;
}) {
  const mesh = useRef<InstancedMesh>(null);
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    const { current } = mesh;
    if (!current) return;
    const pose = new Object3D();
    items.forEach(({ at, colour, size }, k) => {
      if (facing) pose.quaternion.setFromUnitVectors(FACING, new Vector3(...at));
      else pose.position.set(...at);
      pose.scale.setScalar(size);
      pose.updateMatrix();
      current.setMatrixAt(k, pose.matrix);
      current.setColorAt(k, colourOf(colour));
    });
    current.instanceMatrix.needsUpdate = true;
    if (current.instanceColor) current.instanceColor.needsUpdate = true;
    invalidate();
  }, [items, facing, invalidate]);
  return items.length > 0 ? (
    <instancedMesh
      key={items.length}
      ref={mesh}
      args={[undefined, undefined, items.length]}
      frustumCulled={false}
    >
      {children}
    </instancedMesh>
  ) : null;
}

export function Beads({ items }: { items: Instance[] }) {
  const detail = items.length > 200 ? 8 : 20;
  return (
    <Instances items={items}>
      <sphereGeometry args={[1, detail, detail / 2 + 2]} />
      <meshBasicMaterial />
    </Instances>
  );
}

export function Discs({ items, opacity }: { items: Instance[]; opacity: number }) {
  return (
    <Instances items={items} facing>
      <circleGeometry args={[1, 48]} />
      <meshBasicMaterial transparent opacity={opacity} side={DoubleSide} depthWrite={false} forceSinglePass />
    </Instances>
  );
}
