import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import { endpointOf } from './endpoint';
import { nodeJobs } from './jobs';

if (parentPort) expose(nodeJobs(), endpointOf(parentPort));
