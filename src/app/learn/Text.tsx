import katex from 'katex';
import 'katex/dist/katex.min.css';
import { Fragment, useLayoutEffect, useRef } from 'react';
import { GLOSSARY, type Term } from './glossary';

const ROLES = ['first', 'second', 'third'];

/** \first{…}, \second{…} and \third{…} colour a symbol like the thing that it names in the figure. */
const MACROS = Object.fromEntries(ROLES.map((role) => [`\\${role}`, `\\htmlClass{${role}}{#1}`]));

export function Formula({ tex, display = false }: { tex: string; display?: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (ref.current)
      katex.render(display ? `\\displaystyle ${tex}` : tex, ref.current, {
        macros: { ...MACROS },
        trust: ({ command }) => command === '\\htmlClass',
        strict: false,
      });
  }, [tex, display]);
  return <span ref={ref} />;
}

/** $maths$, *emphasis*, {first|coloured words}, and [a defined term] or [words|term]. */
const MARKUP = /(\$[^$]+\$[.,;:]?|\*[^*]+\*|\{(?:first|second|third)\|[^}]+\}|\[[^\]]+\])/;

export function Text({ children }: { children: string }) {
  return children.split(MARKUP).map((piece, k) => {
    if (k % 2 === 0) return <Fragment key={k}>{piece}</Fragment>;
    if (piece[0] === '$') {
      const [, tex, after] = piece.split('$');
      return (
        <span key={k} className="unbroken">
          <Formula tex={tex} />
          {after}
        </span>
      );
    }
    const [head, tail] = piece.slice(1, -1).split('|');
    if (piece[0] === '*') return <em key={k}>{head}</em>;
    if (piece[0] === '{')
      return (
        <b key={k} className={head}>
          {tail}
        </b>
      );
    return (
      <dfn key={k} title={GLOSSARY[(tail ?? head) as Term].meaning}>
        {head}
      </dfn>
    );
  });
}
