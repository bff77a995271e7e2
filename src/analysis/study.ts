import type { Request } from './request';

/**
 * Work in independent parts. Each part depends on the request and its own index alone, so the result is the
 * same however the parts are shared among workers.
 */
export interface Study<Part, Result> {
  count: number;
  part(index: number): Part;
  combine(parts: Part[]): Result;
}

export type StudyOf<Part, Result> = (request: Request) => Study<Part, Result>;

/** Work that does not divide. */
export const single =
  <Result>(work: (request: Request) => Result): StudyOf<Result, Result> =>
  (request) => ({ count: 1, part: () => work(request), combine: ([result]) => result });

/** Runs a study on this thread. */
export const runStudy = <Part, Result>(study: Study<Part, Result>): Result =>
  study.combine(Array.from({ length: study.count }, (_, index) => study.part(index)));

/** Several studies as one, with their results in order. */
export function together<Result>(studies: Study<unknown, Result>[]): Study<unknown, Result[]> {
  const firsts = [0];
  for (const { count } of studies) firsts.push(firsts[firsts.length - 1] + count);
  return {
    count: firsts[studies.length],
    part(index) {
      const k = firsts.findLastIndex((first) => first <= index);
      return studies[k].part(index - firsts[k]);
    },
    combine: (parts) => studies.map((study, k) => study.combine(parts.slice(firsts[k], firsts[k + 1]))),
  };
}
