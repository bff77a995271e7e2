const PATHS = {
  play: 'M6 4.5v11l9-5.5z',
  pause: 'M6 5h2v10H6zM12 5h2v10h-2z',
  step: 'M5 5v10l7-5zM15 5v10',
  reset: 'M15 5v10l-7-5zM5 5v10',
  add: 'M10 4v12M4 10h12',
  remove: 'M4 6h12M8 6V4h4v2M6 6l.7 10h6.6L14 6',
  undo: 'M7 4 3.5 7.5 7 11M4 7.5h7.5a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'm13 4 3.5 3.5L13 11M16 7.5H8.5a4.25 4.25 0 0 0 0 8.5H12',
  close: 'm5 5 10 10M15 5 5 15',
  theme: 'M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14v14M10 6h5.5M10 9h7M10 12h6.5M10 15h4.5',
  open: 'M3 6V4.5h5L9.5 6H17v9.5H3z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  className?: string;
}

export function IconButton({ icon, label, className = '', ...button }: IconButtonProps) {
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
