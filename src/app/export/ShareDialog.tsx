import { useState } from 'react';
import { Dialog } from '../controls/Dialog';
import { linkOf } from '../state/link';
import { useScene } from '../state/scene';
import { sharedView } from '../state/view';

export function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <div className="copyable">
      <label className="field">
        {label}
        <input className="number" readOnly value={text} onFocus={(event) => event.target.select()} />
      </label>
      <button
        type="button"
        className="button"
        onClick={() =>
          void navigator.clipboard?.writeText(text).then(
            () => setCopied(true),
            () => {},
          )
        }
      >
        {copied ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}

const addressOf = (hash: string): string => new URL(hash, location.href).href;

export const iframeOf = (hash: string): string =>
  `<iframe src="${addressOf(hash)}" width="900" height="620" title="Grassmann Lab"></iframe>`;

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const link = linkOf(useScene.getState(), sharedView());
  return (
    <Dialog title="Share" onClose={onClose}>
      <div className="body stack">
        {link === undefined ? (
          <p>
            A link never holds your own data, which stays on this machine. To share this work, save a project
            file from Export.
          </p>
        ) : (
          <>
            <Copyable label="A link to this scene" text={addressOf(`#/explore/${link}`)} />
            <Copyable label="The stage alone, for a slide or a web page" text={iframeOf(`#/embed/${link}`)} />
          </>
        )}
      </div>
    </Dialog>
  );
}
