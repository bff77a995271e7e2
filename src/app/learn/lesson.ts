import type { ComponentType } from 'react';
import type { Mode } from '../../analysis/samples/request';
import type { Choices } from '../../analysis/settings/settings';
import type { BuiltinName } from '../../simulation/builtin';

export interface LessonFigure {
  /** What to do and what to see, in the markup of `Text`. */
  caption: string;
  /** The figure holds its state itself, so remounting it resets it. */
  Draw: ComponentType;
  challenge?: boolean;
}

export interface Lesson {
  slug: string;
  title: string;
  blurb: string;
  /** Paragraphs in the markup of `Text`, headings that start with "# ", and figures. */
  parts: (string | LessonFigure)[];
  /** What the lesson's "Open this in the workspace" link opens. */
  workspace: { data: BuiltinName; mode?: Mode; settings?: Choices; view?: string };
}

export const figuresOf = ({ parts }: Lesson): LessonFigure[] =>
  parts.filter((part) => typeof part !== 'string');
