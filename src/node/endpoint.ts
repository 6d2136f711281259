import type { MessagePort, Worker } from 'node:worker_threads';
import type { Endpoint } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/esm/node-adapter';

/** Comlink's adapter is made for these two, but is typed with the DOM's listeners. */
export const endpointOf = (port: Worker | MessagePort): Endpoint => nodeEndpoint(port as unknown as NodeEndpoint);
