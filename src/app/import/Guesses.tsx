import type { ImportOptions } from '../../formats/options';
import { NumberField, Segmented, Toggle } from '../controls/fields';
import { windowsFor, type Draft } from './draft';
import { reviseDraft } from './open';

/** The guesses that reading made, or the question that stopped it. */
export function Guesses({ draft }: { draft: Draft }) {
  const { options, preview, files } = draft;
  const asked = (option: keyof ImportOptions) =>
    preview.problem?.option === option || options[option] !== undefined;
  const revise = (change: ImportOptions) => reviseDraft(draft, change);
  const clips = preview.request?.dataset.kind === 'clips' || asked('window');
  const hasArrays = files.some(({ name }) => /\.npy$/i.test(name));
  const namesLandmarks = preview.reading.length > 1 && preview.request?.dataset.landmarkNames !== undefined;
  const isWhole = (least: number) => (value: number) => Number.isInteger(value) && value >= least;
  return (
    <>
      {((asked('dimensions') && preview.reading.some(({ role, table }) => !table && role !== 'ignored')) ||
        preview.problem?.option === 'dimensions' ||
        (hasArrays && !clips)) && (
        <Segmented
          label="Dimensions"
          value={options.dimensions}
          options={[
            ...(hasArrays ? [{ value: undefined, label: 'Bases' }] : []),
            { value: 2, label: '2D landmarks' },
            { value: 3, label: '3D landmarks' },
          ]}
          onChange={(dimensions) => revise({ dimensions })}
        />
      )}
      {(hasArrays || options.clips !== undefined || preview.problem?.option === 'specimens') && (
        <Toggle
          label="These are recordings over time"
          value={options.clips ?? clips}
          onChange={(value) => revise({ clips: value })}
        />
      )}
      {clips && (
        <Toggle
          label="Cut into sliding windows"
          value={options.window !== undefined}
          onChange={(on) => revise(on ? windowsFor(preview) : { window: undefined, step: undefined })}
        />
      )}
      {options.window !== undefined && (
        <>
          <NumberField
            label="Frames in a window"
            value={options.window}
            accepts={isWhole(3)}
            onChange={(window) => revise({ window })}
          />
          <NumberField
            label="Frames between windows"
            value={options.step ?? 1}
            accepts={isWhole(1)}
            onChange={(step) => revise({ step })}
          />
        </>
      )}
      {(namesLandmarks || options.matchLandmarks) && (
        <Toggle
          label="Match landmarks by name"
          value={options.matchLandmarks !== 'order'}
          onChange={(on) => revise({ matchLandmarks: on ? 'name' : 'order' })}
        />
      )}
      {asked('runs') && (
        <Segmented
          label="Runs of rows are"
          value={options.runs}
          options={[
            { value: 'specimens', label: 'Separate specimens' },
            { value: 'parts', label: 'Parts of one' },
          ]}
          onChange={(runs) => revise({ runs })}
        />
      )}
      {asked('blankConflicts') && (
        <Toggle
          label="Leave conflicting values blank"
          value={options.blankConflicts ?? false}
          onChange={(on) => revise({ blankConflicts: on || undefined })}
        />
      )}
    </>
  );
}
