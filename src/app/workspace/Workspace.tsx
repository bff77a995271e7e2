import { useEffect } from 'react';
import { Results } from '../results/Results';
import { Stage } from '../stage/Stage';
import { endGesture, redo, undo, useScene } from '../state/scene';
import { Footer } from '../timeline/Footer';
import { DataPanel } from './DataPanel';
import { ModelPanel } from './ModelPanel';
import { ReducePanel } from './ReducePanel';

function onUndoKeys(event: KeyboardEvent): void {
  const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
  if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
}

export function Workspace() {
  const mode = useScene((scene) => scene.mode);
  useEffect(() => {
    const control = new AbortController();
    addEventListener('keydown', onUndoKeys, { signal: control.signal });
    for (const type of ['pointerup', 'keyup']) addEventListener(type, endGesture, { signal: control.signal });
    return () => control.abort();
  }, []);
  return (
    <main className="workspace">
      <h1 className="unseen">Explore</h1>
      <section className="panel settings" aria-label="Settings">
        <DataPanel />
        {mode === 'fit' ? <ModelPanel /> : <ReducePanel />}
      </section>
      <Stage />
      <Footer />
      <Results />
    </main>
  );
}

/** The stage and its timeline alone, for an iframe. */
export function EmbeddedStage() {
  return (
    <main className="embedded">
      <Stage />
      <Footer />
    </main>
  );
}
