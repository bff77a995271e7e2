import { useEffect, useRef } from 'react';
import { IconButton } from '../controls/Icon';
import { FigureBox } from './FigureBox';
import { figuresOf, type Lesson } from './lesson';
import { LESSONS } from './lessons';

const SLIDES = LESSONS.flatMap((lesson) =>
  figuresOf(lesson).map((_, k) => `#/learn/${lesson.slug}/${k + 1}`),
);
const STEPS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** One figure at a time, magnified to fill the screen. */
export function Presentation({ lesson, number }: { lesson: Lesson; number: number }) {
  const ref = useRef<HTMLDialogElement>(null);
  const index = SLIDES.indexOf(`#/learn/${lesson.slug}/${number}`);
  const go = (step: number) => SLIDES[index + step] && location.replace(SLIDES[index + step]);
  const leave = () => location.replace(`#/learn/${lesson.slug}`);

  useEffect(() => {
    // Browsers allow full screen only after a user gesture. Opened from a link, the presentation fills the window
    // instead.
    const fullscreen = navigator.userActivation.isActive
      ? document.documentElement.requestFullscreen().catch(() => {})
      : Promise.resolve();
    void fullscreen.then(() => ref.current?.showModal()).then(() => ref.current?.focus());
    return () => void (document.fullscreenElement && document.exitFullscreen());
  }, []);

  useEffect(() => {
    const onKey = ({ key, target, defaultPrevented }: KeyboardEvent) => {
      // A focused handle or slider takes the arrow keys. Page Up and Page Down, which remotes send, always change
      // the slide.
      const handled = defaultPrevented || (target instanceof HTMLInputElement && key.startsWith('Arrow'));
      if (key in STEPS && !handled) go(STEPS[key]);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return (
    <dialog ref={ref} className="presentation" aria-label={lesson.title} tabIndex={-1} onCancel={leave}>
      <div className="slide">
        <header>
          <h1>{lesson.title}</h1>
          <span>
            {number} of {figuresOf(lesson).length}
          </span>
          <IconButton icon="reset" label="Previous figure" disabled={index === 0} onClick={() => go(-1)} />
          <IconButton
            icon="step"
            label="Next figure"
            disabled={index === SLIDES.length - 1}
            onClick={() => go(1)}
          />
          <IconButton icon="close" label="Leave the presentation" onClick={leave} />
        </header>
        <FigureBox key={index} lesson={lesson} number={number} />
      </div>
    </dialog>
  );
}
