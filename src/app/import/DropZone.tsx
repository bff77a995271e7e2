import { useEffect, useState } from 'react';
import { openFiles } from './open';

/** Takes files dropped anywhere on the page, unless a part of it has taken them for itself. */
export function DropZone() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const control = new AbortController();
    const listen = (
      type: 'dragover' | 'dragleave' | 'drop',
      act: (event: DragEvent, taken: boolean) => void,
    ) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          act(event, event.defaultPrevented);
          event.preventDefault();
        },
        { signal: control.signal },
      );
    listen('dragover', (_, taken) => setOver(!taken));
    listen('dragleave', ({ relatedTarget }) => relatedTarget || setOver(false));
    listen('drop', ({ dataTransfer }, taken) => {
      setOver(false);
      if (!taken && dataTransfer?.files.length) openFiles([...dataTransfer.files]);
    });
    return () => control.abort();
  }, []);
  return over ? (
    <div className="drop-zone">
      <p>Drop to open. The files stay on this machine.</p>
    </div>
  ) : null;
}
