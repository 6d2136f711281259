import { createRoot } from 'react-dom/client';
import { sweepUnpackedCopies } from '../state/private-scratch';
import { loadRecent } from '../state/recent';
import { sweepPrivateFiles } from '../state/saving';
import { reportStoredWork } from '../state/store-alerts';
import { storage } from '../state/workspace';
import { startGStreamer } from '../workers/webkit-linux';
import { App } from './app';
import { joinOpenTabs, keepOfflineCopy } from './offline';
import './theme.css';
import './shell.css';
import './welcome.css';

const container = document.getElementById('root');
if (container) createRoot(container).render(<App />);

loadRecent();
reportStoredWork();
storage.waitFor(joinOpenTabs());
keepOfflineCopy();
startGStreamer();
// Where there is no private folder there is nothing to sweep.
Promise.all([sweepPrivateFiles(), sweepUnpackedCopies()]).catch(() => undefined);
