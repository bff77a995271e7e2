interface WorkingProps {
  label: string;
  share?: number | undefined;
  onCancel: () => void;
}

/** A progress bar with a Cancel button. The style sheet hides it for the first 300 ms, so quick work shows none. */
export function Working({ label, share, onCancel }: WorkingProps) {
  return (
    <div className="working">
      <span>{label}</span>
      <progress aria-label={label} value={share} />
      <button type="button" className="link" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
