import { InputError } from '../support/errors';
import { cellsOf, declaredCount, landmarksIn, markOfLines } from './coordinates';
import { isMissing, looksNumeric } from './numbers';
import { linesOf, stemOf, type Batch, type InputFile, type Line, type Reader } from './reader';

/** Landmark Editor starts a line with the point's label. */
function unlabelled(line: Line): Line {
  const [first, ...rest] = cellsOf(line.text);
  return rest.length >= 2 && !looksNumeric(first) && !isMissing(first) && /^[a-z]+[\d-]+$/i.test(first)
    ? { ...line, text: rest.join(' ') }
    : line;
}

function pointsBatch(file: InputFile): Batch {
  let lines = linesOf(file).filter(({ text }) => !/^(#|[{}]$|version\b)/i.test(text));
  const header = /^(?:n_points\s*:\s*)?(\d+)$/i.exec(lines.at(0)?.text ?? '');
  if (header) {
    lines = lines.slice(1);
    const declared = declaredCount(header[1], 'landmarks');
    if (declared !== lines.length)
      throw new InputError(`it declares ${declared} landmarks but has ${lines.length} coordinate lines.`);
  }
  if (lines.length === 0) throw new InputError('it holds no landmarks.');
  lines = lines.map(unlabelled);
  const dimensions = cellsOf(lines[0].text).length === 3 ? 3 : 2;
  const specimens = [
    { id: stemOf(file.name), coordinates: landmarksIn(lines, dimensions, markOfLines(lines)) },
  ];
  // iBUG's files, which have `n_points`, are in image coordinates.
  return { file: file.name, kind: 'landmarks', dimensions, specimens, yDown: /^n/i.test(header?.[0] ?? '') };
}

/** One specimen in a file, with a landmark on each line: bare, or under iBUG's or Landmark Editor's header. */
export const points: Reader = { extensions: ['.lpts', '.pts', '.particles'], read: pointsBatch };
