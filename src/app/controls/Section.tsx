import type { ReactNode } from 'react';
import { changeView, useView } from '../view/view';

interface DisclosureProps {
  title: string;
  open: boolean;
  onToggle: (open: boolean) => void;
  children: ReactNode;
}

/** A collapsible section. Its content is rendered only while it is open. */
export function Disclosure({ title, open, onToggle, children }: DisclosureProps) {
  return (
    <details
      className="section"
      open={open}
      onToggle={({ currentTarget }) => currentTarget.open !== open && onToggle(!open)}
    >
      <summary>{title}</summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}

interface SectionProps extends Pick<DisclosureProps, 'title' | 'children'> {
  /** Its key in the document's `view.sections`. */
  id: string;
  /** Whether it is open before the user has toggled it. */
  startsOpen?: boolean;
  onClose?: () => void;
}

/** A collapsible section whose open state is stored in the document. */
export function Section({ id, startsOpen = false, onClose, ...content }: SectionProps) {
  const open = useView(({ sections }) => sections[id] ?? startsOpen);
  function toggle(opened: boolean) {
    changeView({ sections: { ...useView.getState().sections, [id]: opened } });
    if (!opened) onClose?.();
  }
  return <Disclosure open={open} onToggle={toggle} {...content} />;
}
