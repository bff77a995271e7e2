import { useState } from 'react';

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

export const addressOf = (hash: string): string => new URL(hash, location.href).href;

export const iframeOf = (hash: string): string =>
  `<iframe src="${addressOf(hash)}" width="900" height="620" title="Grassmann Lab"></iframe>`;
