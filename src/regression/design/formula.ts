import { InputError } from '../../support/errors';

/** A column as a formula uses it. */
export interface Variable {
  column: string;
  log?: boolean;
  /** Its numbers are codes of categories. */
  factor?: boolean;
  /** The degrees of freedom of a natural cubic spline in it. */
  df?: number;
  /** The column's name as it was typed, if that differs. */
  typed?: string;
}

/** One variable, or the interaction of several. */
export type Term = Variable[];

export const MOST_DF = 20;

/** Far more terms than any study has. Each `*` doubles their number. */
const MOST_TERMS = 200;

const SYMBOLS = /[+:*(),`"]/;

const quoted = (name: string): string =>
  SYMBOLS.test(name) || name !== name.trim() ? `\`${name.replaceAll('`', '``')}\`` : name;

function variableName({ column, typed = column, log, factor, df }: Variable): string {
  const value = log ? `log(${quoted(typed)})` : quoted(typed);
  return factor ? `factor(${value})` : df === undefined ? value : `spline(${value}, ${df})`;
}

export const termName = (term: Term): string => term.map(variableName).join(':');

export const formulaOf = (terms: Term[]): string => terms.map(termName).join(' + ');

const keyOf = ({ column, log = false, df }: Variable): string => JSON.stringify([column, log, df]);

/** The same for any order of a term's variables, and any spelling of its columns. */
export const termKey = (term: Term): string => term.map(keyOf).toSorted().join(':');

const distinct = <Item>(items: Item[], key: (item: Item) => string): Item[] =>
  items.filter((item, k) => items.findIndex((other) => key(other) === key(item)) === k);

export const distinctTerms = (terms: Term[]): Term[] =>
  distinct(
    terms.map((term) => distinct(term, keyOf)),
    termKey,
  );

export const columnsOf = (terms: Term[]): string[] => [...new Set(terms.flat().map(({ column }) => column))];

/** Whether `outer` is an interaction of all the columns of `inner` with others. */
export function contains(outer: Term, inner: Term): boolean {
  const [many, few] = [columnsOf([outer]), columnsOf([inner])];
  return many.length > few.length && few.every((column) => many.includes(column));
}

/** The terms that a type II test of one adjusts for: all that do not contain it. */
export const adjustedFor = (terms: Term[], tested: Term): Term[] =>
  terms.filter((term) => term !== tested && !contains(term, tested));

/** The term that stands for a column: its main effect, or failing that its first interaction. */
export const termOfColumn = (terms: Term[], name: string): Term => {
  const using = terms.filter((term) => term.some(({ column }) => column === name));
  return using.find((term) => term.length === 1) ?? using[0];
};

/** The terms with a spline wherever they have a column as a straight line. One degree of freedom is that line. */
export const withSpline = (terms: Term[], name: string, df: number): Term[] =>
  terms.map((term) =>
    term.map((variable) =>
      variable.column === name && variable.df === undefined && df > 1 ? { ...variable, df } : variable,
    ),
  );

interface Token {
  text: string;
  isName: boolean;
}

/** A name runs up to the next symbol, so it may hold spaces and dashes. Quotes let it hold symbols too. */
function tokensOf(formula: string): Token[] {
  return Array.from(formula.matchAll(/`((?:[^`]|``)*)`|"([^"]*)"|([+:*(),`"])|([^+:*(),`"]+)/g))
    .filter(([all]) => all.trim() !== '')
    .map(([, ticked, inQuotes, symbol, bare]) => ({
      text: symbol ?? ticked?.replaceAll('``', '`') ?? inQuotes ?? bare.trim(),
      isName: symbol === undefined,
    }));
}

/** Reads `+`, `:`, `*` and brackets, over columns, `log(x)`, `factor(x)` and `spline(x, df)`. */
export function parseFormula(formula: string): Term[] {
  const tokens = tokensOf(formula);
  let next = 0;
  const problem = (cause: string) => new InputError(`In the terms “${formula}”, ${cause}.`);
  const expected = (what: string) =>
    problem(`${what} is missing ${next < tokens.length ? `before “${tokens[next].text}”` : 'at the end'}`);
  function take(symbol: string): boolean {
    const found = tokens[next]?.text === symbol && !tokens[next].isName;
    if (found) next++;
    return found;
  }
  function closed<Value>(value: Value): Value {
    if (!take(')')) throw expected('a closing bracket');
    return value;
  }
  function name(what: string): string {
    if (!tokens[next]?.isName) throw expected(what);
    return tokens[next++].text;
  }

  function variable(): Variable {
    const word = name('a column');
    if (!take('(')) return { column: word };
    if (!['log', 'factor', 'spline'].includes(word))
      throw problem(
        `${word}(…) is not log, factor or spline. Put a name that has brackets or other symbols in \`backticks\``,
      );
    const inner = variable();
    if (inner.factor || inner.df !== undefined || (inner.log && word !== 'spline'))
      throw problem(`${word}(…) cannot take ${variableName(inner)}`);
    if (word !== 'spline') return closed({ ...inner, [word]: true });
    const df = take(',') ? Number(name('a number')) : NaN;
    if (!(Number.isInteger(df) && df >= 1 && df <= MOST_DF))
      throw problem(
        `a spline needs 1 to ${MOST_DF} degrees of freedom, as in ${termName([{ ...inner, df: 3 }])}`,
      );
    return closed({ ...inner, df });
  }

  const interactions = (left: Term[], right: Term[]) => left.flatMap((a) => right.map((b) => [...a, ...b]));
  const chain = (symbol: string, part: () => Term[], join: (left: Term[], right: Term[]) => Term[]) => () => {
    let terms = part();
    while (take(symbol)) {
      const joined = join(terms, part());
      if (joined.length > MOST_TERMS) throw problem(`there are over ${MOST_TERMS} terms`);
      terms = distinctTerms(joined);
    }
    return terms;
  };
  const interaction = chain(':', (): Term[] => (take('(') ? closed(sum()) : [[variable()]]), interactions);
  const product = chain('*', interaction, (left, right) =>
    [...left, ...right, ...interactions(left, right)].toSorted((a, b) => a.length - b.length),
  );
  const sum = chain('+', product, (left, right) => [...left, ...right]);

  const terms = sum();
  if (next < tokens.length) throw expected('a +, : or *');
  return terms;
}
