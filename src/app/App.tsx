import { FileButton } from './controls/FileButton';
import { Icon, IconButton } from './controls/Icon';
import { DropZone } from './import/DropZone';
import { openFiles } from './import/open';
import { toggleTheme } from './state/theme';
import { Workspace } from './workspace/Workspace';

export function App() {
  return (
    <>
      <header className="masthead">
        <h1>
          <img src="icon.svg" alt="" width="22" height="22" />
          Grassmann Lab
        </h1>
        <FileButton onFiles={openFiles}>
          <Icon name="open" /> Open…
        </FileButton>
        <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      </header>
      <Workspace />
      <DropZone />
    </>
  );
}
