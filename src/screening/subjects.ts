import type { Column, Dataset } from '../datasets/dataset';

const SUBJECT_NAME =
  /^(subject|subj|patient|participant|individual|person|animal|mouse|rat)s?([ ._-]?(id|no|number))?$/i;

/** A column whose values repeat as subjects' would: it is named like one, or every ID begins with its value. */
export function likelySubject({ covariates, ids }: Dataset): Column | undefined {
  return covariates.find(({ name, text, values }) => {
    const levels = new Set(text.filter(Boolean)).size;
    if (levels < 2 || levels === text.filter(Boolean).length) return false;
    return (
      SUBJECT_NAME.test(name) ||
      ((!values || /id$/i.test(name)) && levels >= 5 && ids.every((id, i) => id.startsWith(text[i])))
    );
  });
}

/** A caution for tests and cross-validation that are about to treat repeated visits as independent. */
export function repeatsWarning(dataset: Dataset, subject: string | undefined): string[] {
  const likely = subject === undefined && likelySubject(dataset);
  return likely
    ? [
        `Rows were treated as independent, but column ${likely.name} looks like repeated subjects. If it is, name it as the subject.`,
      ]
    : [];
}
