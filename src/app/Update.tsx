import { useRegisterSW } from 'virtual:pwa-register/react';

/** Keeps the app for offline use. A newer version waits for the user, so that no page changes during a talk. */
export function Update() {
  const {
    needRefresh: [waiting],
    updateServiceWorker,
  } = useRegisterSW();
  return (
    waiting && (
      <button type="button" className="button" onClick={() => void updateServiceWorker()}>
        Load the new version
      </button>
    )
  );
}
