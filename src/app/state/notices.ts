import { create } from 'zustand';

interface Notices {
  /** Something that went wrong outside an analysis. The data on screen is as it was. */
  problem?: string | undefined;
  /** Work that is not an analysis, such as a download. */
  work?: { label: string; share?: number | undefined; cancel: () => void } | undefined;
}

export const useNotices = create<Notices>(() => ({}));

export const notify = (problem: string | undefined): void =>
  useNotices.setState({ problem, work: undefined });
