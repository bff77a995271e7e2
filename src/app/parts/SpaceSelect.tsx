import { possibleSpaces } from '../../analysis/settings/opening';
import type { Request } from '../../analysis/settings/request';
import type { Choices } from '../../analysis/settings/settings';
import { defaultSpace } from '../../datasets/dataset';
import { SPACES } from '../../spaces/spaces';
import { optionsOf, Select } from '../controls/fields';

interface SpaceSelectProps {
  request: Request;
  onChange: (change: Choices) => void;
}

export function SpaceSelect({ request: { dataset, settings }, onChange }: SpaceSelectProps) {
  const spaces = possibleSpaces(dataset);
  const space = settings.space ?? defaultSpace(dataset);
  if (spaces.length < 2) return null;
  return (
    <Select
      label="Space"
      value={space}
      options={optionsOf(SPACES, spaces)}
      hint={`Ignores ${SPACES[space].ignores}.`}
      onChange={(value) => onChange({ space: value })}
    />
  );
}
