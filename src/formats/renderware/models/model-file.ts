import type { Asset } from '../../../assets/asset';
import { carParts, carRole, isCar } from '../../../assets/car';
import { type Model, partIdOf } from '../../../assets/model';
import { sceneOf } from '../../../assets/scene';
import type { Reader } from '../../binary/reader';
import { type Format, whole } from '../../format';
import { CHUNK_HEADER_SIZE, readChunk } from '../chunk';
import { CHUNK } from '../chunk-types';
import { readClump } from './clump';
import { readWorld } from './world';

/** A car's atomics overlap, and only their part ids tell which the game draws. */
function dressCar({ nodes }: Model): void {
  const shown = carParts('game', 'intact');
  for (const node of nodes) {
    if (!node.mesh) continue;
    const id = partIdOf(node.mesh);
    node.isHidden = id === undefined || !shown.includes(id);
    if (id !== undefined) node.name = `${carRole(id)} ${id}`;
  }
}

/** Any run of clumps and worlds. */
function readModelFile(reader: Reader, name: string): Asset[] {
  const model: Model = { nodes: [] };
  while (reader.remaining >= CHUNK_HEADER_SIZE && reader.peekU32() !== 0) {
    const { type, body } = readChunk(reader);
    const read = (): void => {
      const first = model.nodes.length;
      if (type === CHUNK.WORLD) model.nodes.push(readWorld(body));
      else if (type === CHUNK.CLUMP) {
        for (const node of readClump(body))
          model.nodes.push({ ...node, parent: node.parent < 0 ? -1 : first + node.parent });
      }
    };
    if (model.nodes.length === 0) read();
    else body.attempt('after the models shown', read);
  }
  reader.skipRest('padding');
  if (isCar(model)) dressCar(model);
  return [sceneOf([{ name, model }])];
}

export const dff: Format = {
  id: 'dff',
  label: 'Model',
  kind: 'model',
  names: /\.dff$/i,
  hasSignature: ({ word }) => word(0) === CHUNK.CLUMP && word(12) === CHUNK.STRUCT && word(8) === word(20),
  read: whole(readModelFile),
};

export const bsp: Format = {
  id: 'bsp',
  label: 'World',
  kind: 'model',
  names: /\.bsp$/i,
  hasSignature: ({ word }) => word(0) === CHUNK.WORLD && word(12) === CHUNK.STRUCT,
  read: whole(readModelFile),
};
