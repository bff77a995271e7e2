import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/source-serif-4/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { followAddress } from './navigation/address';
import { followRequest } from './state/analysis';
import './styles/base.css';
import './styles/controls.css';
import './styles/workspace.css';
import './styles/stage.css';
import './styles/galleries.css';
import './styles/marks.css';
import './styles/views.css';
import './styles/results.css';
import './styles/dialogs.css';
import './styles/reading.css';

// The address may name another document, which is then the first to be fitted.
void followAddress().then(followRequest);
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
