import { useState, type ReactNode } from 'react';

interface SectionProps {
  title: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A part that folds away. Its content exists only while it is open, so opening one is what starts its work. */
export function Section({ title, startsOpen = false, children }: SectionProps) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details className="section" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}
