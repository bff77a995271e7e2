import { useEffect, useRef, useState, type DragEvent } from 'react';
import type { FitResult } from '../../analysis/fitting/fit';
import type { PredictionResult } from '../../analysis/studies/prediction';
import type { Dataset } from '../../datasets/dataset';
import { newcomerOptions } from '../../document/choices';
import { rangeOf } from '../../regression/curves/curve';
import { messageOf } from '../../support/errors';
import { percentile } from '../../support/numbers';
import { degrees, onScale } from '../../support/words';
import type { Given } from '../../worker/api';
import { DataTable } from '../controls/DataTable';
import { Warnings } from '../controls/Stats';
import { FileButton } from '../import/FileButton';
import { dropped, pathsOf, readable } from '../import/files';
import { StudyStatus } from '../parts/StudyStatus';
import type { FitAnalysis } from '../state/analysis';
import type { WorkRequest } from '../state/request';
import { newKey } from '../state/savedWork';
import { useStudy } from '../state/studies';
import { changeDocument, scrubTo, useWork } from '../state/work';
import { pool } from '../state/workers';

const MOST_ROWS = 200;

/** Reads new specimens as the fitted ones were read. */
async function readNewcomers(given: Given[], { dataset, source }: WorkRequest): Promise<Dataset> {
  const options = newcomerOptions(dataset, source);
  const files = await readable(given);
  return {
    ...(await pool.call({ dataset }, (remote) => remote.readLike(files, options))),
    paths: pathsOf(files),
  };
}

const place = (placed: Dataset | undefined) => changeDocument({ placed: placed && newKey() }, { placed });

function Predictions({ predicted, fit }: { predicted: PredictionResult; fit: FitResult }) {
  const [low, high] = rangeOf(fit.curve);
  const atEdge = (r: number) =>
    r < low || r > high ? ' (extrapolated)' : r === low ? ' or less' : r === high ? ' or more' : '';
  return (
    <>
      <DataTable
        caption={`The fitted samples lie a median of ${degrees(percentile(fit.residuals, 0.5))} from the curve.${predicted.ids.length > MOST_ROWS ? ` These are the first ${MOST_ROWS}.` : ''}`}
        header={['Sample', `Predicted ${fit.by}`, 'Distance']}
        rows={predicted.ids
          .slice(0, MOST_ROWS)
          .map((id, i) => [
            id,
            onScale(predicted.r[i], (high - low) / 10) + atEdge(predicted.r[i]),
            degrees(predicted.distance[i]),
          ])}
      />
      <Warnings warnings={predicted.warnings} />
    </>
  );
}

/** Takes files of new specimens. They become part of the document, and stay placed on the curve as it changes. */
export function NewSample({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  const study = useStudy('prediction', request);
  const [reading, setReading] = useState(false);
  const [problem, setProblem] = useState<string>();
  const justPlaced = useRef<Dataset>(undefined);
  const predicted = study.result;

  // The timeline goes to a sample once, when it has been placed.
  useEffect(() => {
    if (!predicted || justPlaced.current !== request.placed) return;
    justPlaced.current = undefined;
    const [low, high] = rangeOf(result.curve);
    scrubTo((predicted.r[0] - low) / (high - low));
  }, [predicted, request, result]);

  async function read(files: Given[] | Promise<Given[]>) {
    const { visit } = useWork.getState();
    let placed: Dataset | undefined;
    setReading(true);
    try {
      placed = await readNewcomers(await files, request);
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
    setReading(false);
    justPlaced.current = placed;
    if (useWork.getState().visit === visit && placed) place(placed);
  }

  function onDrop(event: DragEvent) {
    event.preventDefault();
    void read(dropped(event.dataTransfer));
  }

  return (
    <>
      <div
        className="drop-target"
        aria-busy={reading}
        onDragOver={(event) => event.preventDefault()}
        onDrop={onDrop}
      >
        <p className="hint">
          Drop a file here to get the {result.by} of its nearest point on the curve. The fit stays as it is.
        </p>
        <FileButton onFiles={(files) => void read(files)}>Choose a file…</FileButton>
      </div>
      {problem !== undefined && (
        <p className="warning" role="alert">
          {problem}{' '}
          {request.placed && (
            <button type="button" className="link" onClick={() => setProblem(undefined)}>
              Back to the samples placed before
            </button>
          )}
        </p>
      )}
      {problem === undefined && <StudyStatus study={study} />}{' '}
      {problem === undefined && predicted && <Predictions predicted={predicted} fit={result} />}
      {request.placed && (
        <div className="buttons">
          <button type="button" className="button" onClick={() => place(undefined)}>
            Remove the new samples
          </button>
        </div>
      )}
    </>
  );
}
