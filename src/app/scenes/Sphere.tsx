import { lazy, Suspense, useEffect, useRef, useState } from 'react';
import type { SceneProps } from './picture';

const SphereScene = lazy(() => import('./sphere/SphereScene'));

let webgl: boolean | undefined;

export function hasWebGL(): boolean {
  if (webgl === undefined) {
    const context = document.createElement('canvas').getContext('webgl2');
    webgl = context !== null;
    context?.getExtension('WEBGL_lose_context')?.loseContext();
  }
  return webgl;
}

/**
 * The 3D scene, loaded when first needed. Browsers allow a page only a few WebGL contexts, so it holds one only
 * while it is near the screen; and if the browser takes that one away, it starts again with another.
 */
export function Sphere(props: SceneProps) {
  const ref = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  const [losses, setLosses] = useState(0);
  useEffect(() => {
    const control = new AbortController();
    const observer = new IntersectionObserver(
      (entries) => setNear(entries[entries.length - 1].isIntersecting),
      { rootMargin: '300px' },
    );
    if (ref.current) observer.observe(ref.current);
    ref.current?.addEventListener('webglcontextlost', () => setLosses((count) => count + 1), {
      capture: true,
      signal: control.signal,
    });
    return () => {
      observer.disconnect();
      control.abort();
    };
  }, []);
  return (
    <div ref={ref} className="holder">
      <Suspense>{near && <SphereScene key={losses} {...props} />}</Suspense>
    </div>
  );
}
