interface WorkingProps {
  label: string;
  share?: number | undefined;
  onCancel: () => void;
}

/** Progress and a way out. The style sheet keeps it unseen for the first 300 ms, which most work does not last. */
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
