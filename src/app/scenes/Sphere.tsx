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
 * The 3D scene, loaded when first needed. Browsers allow a page only a few WebGL contexts, so the scene is mounted
 * only while it is on or near the screen. If its context is lost, it is mounted again with a new one.
 */
export function Sphere(props: SceneProps) {
  const ref = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  const [contextLosses, setContextLosses] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const observer = new IntersectionObserver(
      (entries) => setNear(entries[entries.length - 1].isIntersecting),
      { rootMargin: '300px' },
    );
    if (ref.current) observer.observe(ref.current);
    ref.current?.addEventListener('webglcontextlost', () => setContextLosses((count) => count + 1), {
      capture: true,
      signal: controller.signal,
    });
    return () => {
      observer.disconnect();
      controller.abort();
    };
  }, []);
  return (
    <div ref={ref} className="holder">
      <Suspense>{near && <SphereScene key={contextLosses} {...props} />}</Suspense>
    </div>
  );
}
