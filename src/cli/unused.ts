import { spaceOf, type Request } from '../analysis/request';
import { flagOf } from '../export/command';
import { MODELS } from '../regression/models';
import { keysOf } from '../support/tables';
import type { Options } from './request';

/** Options that apply only sometimes, each with whether it does, and what it is for. */
function conditionsOf(request: Request, options: Options) {
  const { clips } = request.dataset;
  const { model, to, method, labels, folds } = request.settings;
  const ofClips = [clips !== undefined, 'clips'] as const;
  const ofReduction = [to !== undefined, 'a reduction, with --to'] as const;
  return {
    breaks: [
      MODELS[model].hasBreaks === true || options.compare === true,
      'the piecewise and continuous models',
    ],
    threshold: [MODELS[model].hasThreshold === true || options.compare === true, 'RANSAC'],
    solver: [MODELS[model].ownSolver === undefined, 'models that have a choice of solver'],
    models: [options.compare === true, '--compare'],
    between: [spaceOf(request).pose !== undefined, 'shapes'],
    states: ofClips,
    keepMean: ofClips,
    window: ofClips,
    leak: [clips?.windowed === true, 'windows of a recording'],
    method: ofReduction,
    offset: ofReduction,
    distance: to === undefined ? ofReduction : [method === 'nested', 'the nested reduction'],
    bins: [labels !== undefined, '--labels'],
    neighbours: [labels !== undefined && folds !== undefined, '--labels with --folds'],
  } satisfies { [Key in keyof Options]?: readonly [boolean, string] };
}

/** A warning for each option that was given and does not apply. */
export function unusedOptions(request: Request, options: Options): string[] {
  const conditions = conditionsOf(request, options);
  return keysOf(conditions)
    .filter((key) => options[key] !== undefined && !conditions[key][0])
    .map((key) => `${flagOf(key)} does not apply here: it is for ${conditions[key][1]}.`);
}
