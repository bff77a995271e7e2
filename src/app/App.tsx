import { lazy, Suspense, useState } from 'react';
import { FileButton } from './controls/FileButton';
import { Icon, IconButton } from './controls/Icon';
import { ShareDialog } from './export/ShareDialog';
import { DropZone } from './import/DropZone';
import { openFiles, useDraft } from './import/open';
import { Boundary } from './stage/Boundary';
import { useRoute } from './state/address';
import { useAnalysis } from './state/analysis';
import { toggleTheme } from './state/theme';
import { EmbeddedStage, Workspace } from './workspace/Workspace';

const ImportDialog = lazy(() => import('./import/ImportDialog'));
const ExportDialog = lazy(() => import('./export/ExportDialog'));

function WorkspaceActions() {
  const [dialog, setDialog] = useState<'share' | 'export'>();
  const answer = useAnalysis((state) => (state.status === 'done' ? state.answer : undefined));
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
      <button type="button" className="button" disabled={!answer} onClick={() => setDialog('export')}>
        Export
      </button>
      <Boundary resetOn={draft ?? dialog}>
        <Suspense>
          {dialog === 'share' && <ShareDialog onClose={close} />}
          {dialog === 'export' && answer && <ExportDialog answer={answer} onClose={close} />}
          {draft && <ImportDialog draft={draft} />}
        </Suspense>
      </Boundary>
      <DropZone />
    </>
  );
}

export function App() {
  const [page] = useRoute((route) => route.parts);
  if (page === 'embed') return <EmbeddedStage />;
  return (
    <>
      <header className="masthead">
        <h1>
          <img src="icon.svg" alt="" width="22" height="22" />
          Grassmann Lab
        </h1>
        <WorkspaceActions />
        <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      </header>
      <Workspace />
    </>
  );
}
