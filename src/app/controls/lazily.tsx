import { lazy, Suspense, type FunctionComponent } from 'react';

/** A component that is loaded when it is first shown, to keep the first screen's script small. */
export function lazily<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  const Loaded = lazy(async () => ({ default: await load() })) as FunctionComponent<Props>;
  return (props: Props) => (
    <Suspense fallback={<div aria-busy />}>
      <Loaded {...props} />
    </Suspense>
  );
}
