import { useEffect, useState } from 'react';
import { dropped, givenOf } from './files';
import { openFiles } from './open';

/** Takes what is dropped or pasted anywhere on the page, unless a part of it has taken that for itself. */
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
      if (!taken && dataTransfer?.files.length) openFiles(dropped(dataTransfer));
    });
    const onPaste = ({ target, clipboardData }: ClipboardEvent) => {
      const text = clipboardData?.getData('text/plain') ?? '';
      if (target instanceof HTMLInputElement && target.type === 'text') return;
      // A spreadsheet puts a picture of its cells beside their text.
      if (text.trim().includes('\n')) openFiles([{ name: 'pasted table.txt', file: new Blob([text]) }]);
      else if (clipboardData?.files.length) openFiles(givenOf(clipboardData.files));
    };
    addEventListener('paste', onPaste, { signal: control.signal });
    return () => control.abort();
  }, []);
  return over ? (
    <div className="drop-zone">
      <p>Drop to open. The files stay on this machine.</p>
    </div>
  ) : null;
}
