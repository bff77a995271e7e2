import { option } from '../../options/option';
import { choice } from '../../options/types';
import { newton } from './newton';
import { shooting } from './shooting';

/** `phrase` finishes "using …" in a methods paragraph. */
export const SOLVERS = {
  newton: { solve: newton, label: 'Gauss–Newton', phrase: 'Gauss–Newton on Jacobi fields (Fletcher 2012)' },
  shooting: { solve: shooting, label: 'Shooting', phrase: 'geodesic shooting' },
};

export type SolverName = keyof typeof SOLVERS;

/** For the models that can be fitted by either solver. */
export const SOLVER_OPTIONS = {
  solver: option(choice(SOLVERS), {
    default: 'newton',
    help: 'how a geodesic is fitted',
    control: { label: 'Solver', hint: 'Shooting is the paper’s algorithm.', advanced: true },
  }),
};
