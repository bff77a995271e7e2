import { linkOf } from '../../document/link';
import { addressOf, Copyable, iframeOf } from '../controls/Copyable';
import { Dialog } from '../controls/Dialog';
import { currentWork } from '../state/work';

export default function ShareDialog({ onClose }: { onClose: () => void }) {
  const { placed, ...document } = currentWork().document;
  // The timeline goes to a placed sample's prediction, which is the user's data too.
  const link = linkOf(placed === undefined ? document : { ...document, view: { ...document.view, time: 0 } });
  return (
    <Dialog title="Share" onClose={onClose}>
      <div className="body stack">
        {link === undefined ? (
          <p>
            A link never holds your own data, which stays on this machine. To share this work, save a project
            file from Export.
          </p>
        ) : (
          <>
            <Copyable label="A link to this scene" text={addressOf(`#/explore/${link}`)} />
            <Copyable label="The stage alone, for a slide or a web page" text={iframeOf(`#/embed/${link}`)} />
            {placed !== undefined && (
              <p className="hint">
                The new samples that you placed are your own data, so they are not in the link. A project file
                has them.
              </p>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
