import { useRef, type ReactNode } from 'react';
import type { Given } from '../../worker/api';
import { givenOf } from './files';

export function FileButton({
  onFiles,
  children,
}: {
  onFiles: (files: Given[]) => void;
  children: ReactNode;
}) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) onFiles(givenOf(target.files));
          // Otherwise the same file, mended and chosen again, would be no change.
          target.value = '';
        }}
      />
    </>
  );
}
