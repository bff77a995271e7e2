import type { OptionsOfAll, Values } from '../options/option';
import { affine } from './affine';
import { dynamics } from './dynamics';
import { kendall } from './kendall';
import type { Space } from './space';
import { subspace } from './subspace';

export const SPACE_TABLE = { affine, kendall, subspace, dynamics };

export type SpaceName = keyof typeof SPACE_TABLE;
export type SpaceSettings = Values<OptionsOfAll<typeof SPACE_TABLE>>;
export const SPACES: Record<SpaceName, Space<SpaceSettings>> = SPACE_TABLE;
