import type { ComponentType } from 'react';
import type { Settings } from '../../analysis/settings';
import type { BuiltinName } from '../../datasets/builtin';
import type { Scene } from '../state/scene';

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
  workspace: { data: BuiltinName; mode?: Scene['mode']; settings?: Partial<Settings>; view?: string };
}

export const figuresOf = ({ parts }: Lesson): LessonFigure[] =>
  parts.filter((part) => typeof part !== 'string');
