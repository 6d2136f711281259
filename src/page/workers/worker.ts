import { expose } from 'comlink';
import { blobFiles } from '../../core/formats/binary/source';
import { JobHost } from '../../core/jobs/job-host';
import { mashed } from '../../games/mashed/game';
import { pageJobs } from './api';
import { hideAudioDecoder } from './webkit-linux';

hideAudioDecoder();
expose(pageJobs(new JobHost(mashed, blobFiles)));
