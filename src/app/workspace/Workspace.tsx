import { useEffect } from 'react';
import { lazily } from '../controls/lazily';
import { Results } from '../results/Results';
import { DataPanel } from '../settings/DataPanel';
import { ModelPanel } from '../settings/ModelPanel';
import { Stage } from '../stage/Stage';
import { followStudies } from '../state/studies';
import { endGesture, redo, undo, useWork } from '../state/work';
import { Footer } from '../timeline/Footer';

const ReducePanel = lazily(async () => (await import('../settings/ReducePanel')).ReducePanel);

function onUndoKeys(event: KeyboardEvent): void {
  const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
  const inDialog = document.querySelector('dialog[open]') !== null;
  if (typing || inDialog || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
}

/** What runs for as long as a document is on screen: its studies, and the keys of undo. */
function useOpenDocument(): void {
  useEffect(followStudies, []);
  useEffect(() => {
    const control = new AbortController();
    addEventListener('keydown', onUndoKeys, { signal: control.signal });
    for (const type of ['pointerup', 'keyup', 'change', 'click'])
      addEventListener(type, endGesture, { signal: control.signal });
    return () => control.abort();
  }, []);
}

export function Workspace() {
  const mode = useWork(({ document }) => document.mode);
  useOpenDocument();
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
  useOpenDocument();
  return (
    <main className="embedded">
      <Stage />
      <Footer />
    </main>
  );
}
