/** Called from long work with what it is doing and, where it can tell, the share that is done. */
export type Progress = (label: string, share?: number) => void;

export const silent: Progress = () => {};
