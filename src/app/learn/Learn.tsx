import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { linkOf } from '../../document/link';
import { keysOf } from '../../support/tables';
import { builtinWork } from '../state/work';
import { FigureBox } from './FigureBox';
import { GLOSSARY } from './glossary';
import { figuresOf, type Lesson } from './lesson';
import { LESSONS } from './lessons';
import { Presentation } from './Presentation';
import { Formula, Text } from './Text';

import './learn.css';
import './figures.css';
import './slides.css';

function Page({ title, kicker, children }: { title: string; kicker?: string; children: ReactNode }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${title} · Grassmann Lab`;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
    return () => void (document.title = 'Grassmann Lab');
  }, [title]);
  return (
    <main className="learn">
      {kicker && <p className="kicker">{kicker}</p>}
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      {children}
    </main>
  );
}

const Index = () => (
  <Page title="The geometry of subspaces">
    <p className="lede">
      Ten short lessons in which every idea is something to drag. You need vectors, matrices and the dot
      product, and nothing about curved spaces.
    </p>
    <ol className="contents">
      {LESSONS.map(({ slug, title, blurb }) => (
        <li key={slug}>
          <a href={`#/learn/${slug}`}>
            <b>{title}</b> <span>{blurb}</span>
          </a>
        </li>
      ))}
    </ol>
    <p>
      The{' '}
      <a className="link" href="#/learn/glossary">
        glossary
      </a>{' '}
      has every term and symbol. Lecturers can{' '}
      <a className="link" href={`#/learn/${LESSONS[0].slug}/1`}>
        present the figures
      </a>{' '}
      full screen, or embed any one in a slide.
    </p>
  </Page>
);

const Glossary = () => (
  <Page title="Glossary">
    <dl className="glossary">
      {keysOf(GLOSSARY)
        .toSorted((a, b) => a.localeCompare(b, 'en'))
        .map((term) => {
          const { symbol, meaning, lesson } = GLOSSARY[term];
          return (
            <div key={term}>
              <dt>
                {term} {symbol && <Formula tex={symbol} />}
              </dt>
              <dd>
                {meaning}{' '}
                {lesson && (
                  <a className="link" href={`#/learn/${lesson}`}>
                    Lesson {LESSONS.findIndex(({ slug }) => slug === lesson) + 1}
                  </a>
                )}
              </dd>
            </div>
          );
        })}
    </dl>
  </Page>
);

function workspaceLink({ workspace: { data, mode = 'fit', settings, view } }: Lesson): string {
  const { document } = builtinWork(data, mode);
  return `#/explore/${linkOf({ ...document, settings: { ...document.settings, ...settings }, view: { ...document.view, tab: view } })}`;
}

function LessonPage({ lesson, presented }: { lesson: Lesson; presented: RefObject<string | undefined> }) {
  useEffect(() => {
    // After a presentation, the reader is back at its last figure.
    const id = presented.current;
    if (id) document.getElementById(id)?.scrollIntoView({ block: 'center' });
  }, [presented]);
  const index = LESSONS.indexOf(lesson);
  const next = LESSONS.at(index + 1);
  const figures = figuresOf(lesson);
  return (
    <Page title={lesson.title} kicker={`Lesson ${index + 1} of ${LESSONS.length}`}>
      {lesson.parts.map((part, k) =>
        typeof part !== 'string' ? (
          <FigureBox key={k} lesson={lesson} number={figures.indexOf(part) + 1} inLesson />
        ) : part.startsWith('# ') ? (
          <h2 key={k}>{part.slice(2)}</h2>
        ) : (
          <p key={k}>
            <Text>{part}</Text>
          </p>
        ),
      )}
      <nav className="onward" aria-label="Where next">
        <a className="button" href={workspaceLink(lesson)}>
          Open this in the workspace
        </a>
        <a className="button primary" href={next ? `#/learn/${next.slug}` : '#/learn'}>
          {next ? `Next: ${next.title}` : 'All the lessons'}
        </a>
      </nav>
    </Page>
  );
}

/** `parts` is the address after #/learn or, for a figure `alone`, after #/figure. */
export default function Learn({ parts: [slug, figure], alone }: { parts: string[]; alone: boolean }) {
  const presented = useRef<string>(undefined);
  useEffect(() => {
    presented.current = figure && `${slug}-${figure}`;
  }, [slug, figure]);
  const lesson = LESSONS.find((candidate) => candidate.slug === slug);
  if (!lesson) return slug === 'glossary' ? <Glossary /> : <Index />;
  const number = Number(figure);
  if (!figuresOf(lesson)[number - 1]) return <LessonPage key={slug} lesson={lesson} presented={presented} />;
  return alone ? (
    <main className="slide alone" aria-label={lesson.title}>
      <FigureBox key={`${slug} ${number}`} lesson={lesson} number={number} />
    </main>
  ) : (
    <Presentation lesson={lesson} number={number} />
  );
}
