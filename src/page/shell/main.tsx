import { createRoot } from 'react-dom/client';
import { sweepPrivateFiles } from '../state/saving';
import { App } from './app';
import { keepOfflineCopy } from './offline';
import './theme.css';
import './shell.css';

const container = document.getElementById('root');
if (container) createRoot(container).render(<App />);

keepOfflineCopy();
// Where there is no private folder there is nothing to sweep.
sweepPrivateFiles().catch(() => undefined);
