/** Called by a long computation with the name of its current step and, if known, the fraction that is done. */
export type Progress = (label: string, share?: number) => void;

export const silent: Progress = () => {};
