import { affine } from './affine';
import { dynamics } from './dynamics';
import { kendall } from './kendall';
import type { Space } from './space';
import { subspace } from './subspace';

export const SPACES = { affine, kendall, subspace, dynamics } satisfies Record<string, Space>;
export type SpaceName = keyof typeof SPACES;
