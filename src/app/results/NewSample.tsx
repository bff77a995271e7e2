import { useEffect, useState, type DragEvent } from 'react';
import type { Dataset } from '../../datasets/dataset';
import { rangeOf } from '../../regression/curve';
import { messageOf } from '../../support/errors';
import { percentile } from '../../support/numbers';
import { degrees, onScale } from '../../support/words';
import type { Given } from '../../worker/api';
import { FileButton } from '../controls/FileButton';
import { dropped, readable } from '../import/files';
import { usePredicted } from '../stage/pictures';
import type { FitAnswer } from '../state/analysis';
import { scrubTo, useView } from '../state/view';
import { pool } from '../state/workers';
import { DataTable } from './DataTable';
import { Warnings } from './parts';

const MOST_ROWS = 200;

/** Takes files of new specimens, and keeps them placed on the curve as it changes. */
export function NewSample({ answer }: { answer: FitAnswer }) {
  const { request, result } = answer;
  const [newcomers, setNewcomers] = useState<Dataset>();
  const [problem, setProblem] = useState<string>();
  const predicted = usePredicted(answer);
  const [low, high] = rangeOf(result.curve);

  useEffect(() => {
    if (!newcomers) return undefined;
    const control = new AbortController();
    pool
      .call(
        { dataset: request.dataset },
        (remote) =>
          remote.predict(request.settings, { curve: result.curve, residuals: result.residuals }, newcomers),
        control.signal,
      )
      .then(
        (placed) => {
          setProblem(undefined);
          useView.setState({ predicted: { request, result: placed } });
          scrubTo((placed.r[0] - low) / (high - low));
        },
        (error: unknown) => control.signal.aborted || setProblem(messageOf(error)),
      );
    return () => {
      control.abort();
      useView.setState({ predicted: undefined });
    };
  }, [newcomers, request, result, low, high]);

  const { clips, dimensions, kind } = request.dataset;
  const options = {
    clips: kind === 'clips',
    whole: true,
    window: clips?.windowed ? clips.spans[0].frames : undefined,
    dimensions: kind === 'landmarks' ? (dimensions as 2 | 3) : undefined,
  };
  const read = (files: Given[] | Promise<Given[]>) =>
    void Promise.resolve(files)
      .then(readable)
      .then((given) => pool.call({}, (remote) => remote.read(given, options)))
      .then(setNewcomers, (error: unknown) => setProblem(messageOf(error)));

  function onDrop(event: DragEvent) {
    event.preventDefault();
    read(dropped(event.dataTransfer));
  }

  const atEdge = (r: number) =>
    r < low || r > high ? ' (extrapolated)' : r === low ? ' or less' : r === high ? ' or more' : '';
  return (
    <>
      <div className="drop-target" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
        <p className="hint">
          Drop a file here to get the {request.settings.by} of its nearest point on the curve. The fit stays
          as it is.
        </p>
        <FileButton onFiles={read}>Choose a file…</FileButton>
      </div>
      {problem !== undefined && (
        <p className="warning" role="alert">
          {problem}
        </p>
      )}
      <Warnings warnings={predicted?.warnings} />
      {predicted && (
        <DataTable
          caption={`The fitted samples lie a median of ${degrees(percentile(result.residuals, 0.5))} from the curve.${predicted.ids.length > MOST_ROWS ? ` These are the first ${MOST_ROWS}.` : ''}`}
          header={['Sample', `Predicted ${request.settings.by}`, 'Distance']}
          rows={predicted.ids
            .slice(0, MOST_ROWS)
            .map((id, i) => [
              id,
              onScale(predicted.r[i], (high - low) / 10) + atEdge(predicted.r[i]),
              degrees(predicted.distance[i]),
            ])}
        />
      )}
    </>
  );
}
