import { useThree } from '@react-three/fiber';
import { pairs, range } from 'd3-array';
import { useEffect, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Object3D,
  Vector3,
  type InstancedMesh,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Size } from '../../../figures/viewport';
import { perpendicularBasis, combine3, type Vector } from '../axes';

// The primitives of the 3D scenes. Each is one draw call, however many items it holds.

/** The sphere's radius in pixels. */
export const radiusIn = ({ width, height }: Size): number => Math.min(width, height) / 2.3;

export interface Segment {
  from: Vector;
  to: Vector;
  colour: string;
}

export const segmentsThrough = (points: Vector[], colourAt: (k: number) => string): Segment[] =>
  pairs(points).map(([from, to], k) => ({ from, to, colour: colourAt(k) }));

/** The circle at an angle from an axis. At π/2 it is the great circle perpendicular to the axis. */
export function circleAbout(axis: Vector, angle = Math.PI / 2, radius = 1, steps = 64): Vector[] {
  const [east, north] = perpendicularBasis(axis);
  return range(steps + 1).map((k) => {
    const azimuth = (2 * Math.PI * k) / steps;
    return combine3(
      axis,
      radius * Math.cos(angle),
      combine3(east, Math.cos(azimuth), north, Math.sin(azimuth)),
      radius * Math.sin(angle),
    );
  });
}

const colourCache = new Map<string, Color>();

function colourOf(css: string): Color {
  if (!colourCache.has(css)) colourCache.set(css, new Color(css));
  return colourCache.get(css) as Color;
}

function useDisposed<Resource extends { dispose(): void }>(resource: Resource): Resource {
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    invalidate();
    return () => resource.dispose();
  }, [resource, invalidate]);
  return resource;
}

interface LinesProps {
  segments: Segment[];
  width: number;
  opacity?: number;
  /** Drawn last and without a depth test, so that nothing hides it. */
  onTop?: boolean;
}

/**
 * In software rendering each instance costs as much as a draw call, so above this count plain lines and points are
 * used.
 */
const MAX_INSTANCES = 400;

/** Line segments, which the scene's fog fades with depth. */
export const Lines = (props: LinesProps) =>
  props.segments.length > MAX_INSTANCES && props.width < 2 ? (
    <Hairlines {...props} />
  ) : (
    <WideLines {...props} />
  );

/** One vertex for each corner of each item, in its colour. */
function useVertices<Item extends { colour: string }>(items: Item[], cornersOf: (item: Item) => Vector[]) {
  return useDisposed(
    useMemo(() => {
      const [positions, colours]: number[][] = [[], []];
      for (const item of items) {
        const { r, g, b } = colourOf(item.colour);
        for (const corner of cornersOf(item)) {
          positions.push(...corner);
          colours.push(r, g, b);
        }
      }
      return new BufferGeometry()
        .setAttribute('position', new Float32BufferAttribute(positions, 3))
        .setAttribute('color', new Float32BufferAttribute(colours, 3));
    }, [items, cornersOf]),
  );
}

const endsOf = ({ from, to }: Segment) => [from, to];
const cornersOf = ({ corners }: Triangle) => corners;
const centreOf = ({ at }: Instance) => [at];

/** Native WebGL lines are one device pixel wide, so a greater width is imitated by a greater opacity. */
function Hairlines({ segments, width, opacity = 1 }: LinesProps) {
  const dpr = useThree((state) => state.viewport.dpr);
  return (
    <lineSegments geometry={useVertices(segments, endsOf)}>
      <lineBasicMaterial
        vertexColors
        transparent
        opacity={Math.min(1, opacity * width * dpr)}
        depthWrite={false}
      />
    </lineSegments>
  );
}

function WideLines({ segments, width, opacity = 1, onTop = false }: LinesProps) {
  const material = useDisposed(
    useMemo(
      () =>
        new LineMaterial({
          linewidth: width,
          opacity,
          vertexColors: true,
          transparent: onTop || opacity < 1,
          depthTest: !onTop,
          depthWrite: opacity === 1,
          fog: true,
        }),
      [width, opacity, onTop],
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
  // A replaced primitive moves to the end of its parent, so the group keeps its place in the drawing order.
  return <group>{segments.length > 0 && <primitive object={lines} renderOrder={onTop ? 2 : 0} />}</group>;
}

export interface Triangle {
  corners: [Vector, Vector, Vector];
  colour: string;
}

/** A translucent surface. */
export function Surface({ triangles, opacity }: { triangles: Triangle[]; opacity: number }) {
  return (
    <mesh geometry={useVertices(triangles, cornersOf)}>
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
  /** The position. For a disc, which is always at the origin, the normal. */
  at: Vector;
  colour: string;
  size: number;
}

const DISC_NORMAL = new Vector3(0, 0, 1);

/** Copies of the geometry and material given as children. */
function Instances({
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
      if (facing) pose.quaternion.setFromUnitVectors(DISC_NORMAL, new Vector3(...at));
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
  return (
    <group>
      {items.length > 0 && (
        <instancedMesh
          key={items.length}
          ref={mesh}
          args={[undefined, undefined, items.length]}
          frustumCulled={false}
        >
          {children}
        </instancedMesh>
      )}
    </group>
  );
}

/** Makes WebGL's square points round. */
function makePointsRound(shader: { fragmentShader: string }): void {
  shader.fragmentShader = shader.fragmentShader.replace(
    '#include <alphatest_fragment>',
    'diffuseColor.a *= 1.0 - smoothstep(0.38, 0.5, length(gl_PointCoord - 0.5));',
  );
}

/** Flat dots, all the size of the first. */
function Dots({ items }: { items: Instance[] }) {
  const radius = useThree(({ size }) => radiusIn(size));
  return (
    <points geometry={useVertices(items, centreOf)} renderOrder={1}>
      <pointsMaterial
        vertexColors
        transparent
        depthWrite={false}
        size={2.3 * items[0].size * radius}
        sizeAttenuation={false}
        onBeforeCompile={makePointsRound}
      />
    </points>
  );
}

export function Markers({ items }: { items: Instance[] }) {
  return items.length > MAX_INSTANCES / 2 ? (
    <Dots items={items} />
  ) : (
    <Instances items={items}>
      <sphereGeometry args={[1, 20, 12]} />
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
