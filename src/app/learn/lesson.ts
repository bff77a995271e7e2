import type { ComponentType } from 'react';
import type { Mode } from '../../analysis/samples/request';
import type { Choices } from '../../analysis/settings/settings';
import type { BuiltinName } from '../../simulation/builtin';

export interface LessonFigure {
  /** What to do and what to see, in the markup of `Text`. */
  caption: string;
  /** It keeps its own state, so that drawing it anew resets it. */
  Draw: ComponentType;
  challenge?: boolean;
}

export interface Lesson {
  slug: string;
  title: string;
  blurb: string;
  /** Paragraphs in the markup of `Text`, headings that start with "# ", and figures. */
  parts: (string | LessonFigure)[];
  /** The same data in the workspace. */
  workspace: { data: BuiltinName; mode?: Mode; settings?: Choices; view?: string };
}

export const figuresOf = ({ parts }: Lesson): LessonFigure[] =>
  parts.filter((part) => typeof part !== 'string');
