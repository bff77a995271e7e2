import { useState } from 'react';
import { Boundary } from '../controls/Boundary';
import { Copyable, iframeOf } from '../controls/Copyable';
import { Dialog } from '../controls/Dialog';
import { figuresOf, type Lesson } from './lesson';
import { Text } from './Text';

interface FigureBoxProps {
  lesson: Lesson;
  /** The figure's number in its lesson, from 1. */
  number: number;
  /** In a lesson's page it can also be presented or embedded. */
  inLesson?: boolean;
}

export function FigureBox({ lesson, number, inLesson = false }: FigureBoxProps) {
  const { Draw, caption, challenge } = figuresOf(lesson)[number - 1];
  const [resets, setResets] = useState(0);
  const [embedding, setEmbedding] = useState(false);
  return (
    <figure
      id={`${lesson.slug}-${number}`}
      className={challenge ? 'lesson-figure challenge' : 'lesson-figure'}
    >
      <figcaption>
        <span>
          {challenge && <b>Challenge. </b>}
          <Text>{caption}</Text>
        </span>
        <span className="tools">
          <button type="button" className="link" onClick={() => setResets(resets + 1)}>
            Reset
          </button>
          {inLesson && (
            <a className="link" href={`#/learn/${lesson.slug}/${number}`}>
              Present
            </a>
          )}
          {inLesson && (
            <button type="button" className="link" onClick={() => setEmbedding(true)}>
              Embed
            </button>
          )}
        </span>
      </figcaption>
      <Boundary resetOn={resets}>
        <Draw key={resets} />
      </Boundary>
      {embedding && (
        <Dialog title="Embed this figure" onClose={() => setEmbedding(false)}>
          <div className="body">
            <Copyable
              label="For a slide or a web page"
              text={iframeOf(`#/figure/${lesson.slug}/${number}`)}
            />
          </div>
        </Dialog>
      )}
    </figure>
  );
}
