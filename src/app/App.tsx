import { lazy, Suspense, useState } from 'react';
import { Boundary } from './controls/Boundary';
import { Icon, IconButton } from './controls/Icon';

import { DropZone } from './import/DropZone';
import { FileButton } from './import/FileButton';
import { openFiles, useDraft } from './import/open';
import { useRoute } from './navigation/address';
import { useAnalysis } from './state/analysis';
import { Update } from './Update';
import { toggleTheme } from './view/theme';
import { EmbeddedStage, Workspace } from './workspace/Workspace';

const ImportDialog = lazy(() => import('./import/ImportDialog'));
const ShareDialog = lazy(() => import('./export/ShareDialog'));
const Learn = lazy(() => import('./learn/Learn'));
const ExportDialog = lazy(() => import('./export/ExportDialog'));

function WorkspaceActions() {
  const [dialog, setDialog] = useState<'share' | 'export'>();
  const analysis = useAnalysis((state) => (state.status === 'done' ? state.analysis : undefined));
  const running = useAnalysis(({ status }) => status === 'running');
  const draft = useDraft((state) => state.draft);
  const close = () => setDialog(undefined);
  return (
    <>
      <FileButton onFiles={openFiles}>
        <Icon name="open" /> Open…
      </FileButton>
      <button type="button" className="button" onClick={() => setDialog('share')}>
        Share
      </button>
      <button type="button" className="button" disabled={running} onClick={() => setDialog('export')}>
        Export
      </button>
      <Boundary resetOn={draft ?? dialog}>
        <Suspense>
          {dialog === 'share' && <ShareDialog onClose={close} />}
          {dialog === 'export' && <ExportDialog analysis={analysis} onClose={close} />}
          {draft && <ImportDialog key={String(draft.reviewed === undefined)} draft={draft} />}
        </Suspense>
      </Boundary>
      <DropZone />
    </>
  );
}

export function App() {
  const [page, ...rest] = useRoute((route) => route.parts);
  const workspace = useRoute((route) => route.workspace);
  const learning = page === 'learn';
  const learn = (
    <Boundary resetOn={rest[0]}>
      <Suspense>
        <Learn parts={rest} alone={!learning} />
      </Suspense>
    </Boundary>
  );
  if (page === 'embed') return <EmbeddedStage />;
  if (page === 'figure') return learn;
  return (
    <>
      <header className="masthead">
        <p className="brand">
          <img src="icon.svg" alt="" width="22" height="22" />
          Grassmann Lab
        </p>
        <nav aria-label="Sections">
          <a
            href={learning ? workspace : location.hash || '#/'}
            aria-current={learning ? undefined : 'page'}
            onClick={(event) => learning || event.preventDefault()}
          >
            Explore
          </a>
          <a href="#/learn" aria-current={learning ? 'page' : undefined}>
            Learn
          </a>
        </nav>
        <Update />
        {!learning && <WorkspaceActions />}
        <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      </header>
      {learning ? learn : <Workspace />}
    </>
  );
}
