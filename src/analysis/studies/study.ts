import type { Options, Values } from '../../options/option';
import { pickValues } from '../../options/values';
import type { Mode, RequestFor } from '../samples/request';

/**
 * Work in independent parts. Each part depends on the request and its own index alone, so the result is the
 * same however the parts are shared among workers.
 */
export interface Plan<Part, Result> {
  count: number;
  part(index: number): Part;
  combine(parts: Part[]): Result;
}

/** A question about an analysis, such as a test or a cross-validation. */
export interface Study<Declared extends Options = Options, Part = unknown, Result = unknown> {
  /** The command that it belongs to. */
  mode: Mode | 'poster';
  /** Says what it is doing, beside its progress. */
  activity: string;
  /** All the options that it reads. A result holds for as long as these and the data are unchanged. */
  options: Declared;
  /** Whether the settings ask for it. Without this, it runs only for a view or a command that needs it. */
  isAsked?(settings: Values<Declared>): boolean;
  /** Settings that ask for it, where nobody has said how. */
  askWith?: Partial<Values<Declared>>;
  plan(request: RequestFor<Values<Declared>>): Plan<Part, Result>;
}

/** Infers a study's types from its declaration. */
export const defineStudy = <Declared extends Options, Part, Result>(study: Study<Declared, Part, Result>) =>
  study;

/** A study is given only the settings that it declares, so that it cannot depend on one that its cache ignores. */
export const planStudy = <Declared extends Options, Part, Result>(
  study: Study<Declared, Part, Result>,
  { dataset, settings }: RequestFor<Values<Declared>>,
): Plan<Part, Result> => study.plan({ dataset, settings: pickValues(study.options, settings) });

export const runPlan = <Part, Result>(plan: Plan<Part, Result>): Result =>
  plan.combine(Array.from({ length: plan.count }, (_, index) => plan.part(index)));

/** Runs a study on this thread. */
export const runStudy = <Declared extends Options, Part, Result>(
  study: Study<Declared, Part, Result>,
  request: RequestFor<Values<Declared>>,
): Result => runPlan(planStudy(study, request));

/** A part for each of some tasks. */
export const eachOf = <Item>(tasks: (() => Item)[]): Plan<Item, Item[]> => ({
  count: tasks.length,
  part: (index) => tasks[index](),
  combine: (parts) => parts,
});

/** Work that does not divide. */
export const single = <Result>(work: () => Result): Plan<Result, Result> => ({
  count: 1,
  part: work,
  combine: ([result]) => result,
});

/** Several plans as one, with their results in order. */
export function together<Result>(plans: Plan<unknown, Result>[]): Plan<unknown, Result[]> {
  const firsts = [0];
  for (const { count } of plans) firsts.push(firsts[firsts.length - 1] + count);
  return {
    count: firsts[plans.length],
    part(index) {
      const k = firsts.findLastIndex((first) => first <= index);
      return plans[k].part(index - firsts[k]);
    },
    combine: (parts) => plans.map((plan, k) => plan.combine(parts.slice(firsts[k], firsts[k + 1]))),
  };
}
