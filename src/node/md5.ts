// What `#md5` names in Node. See "imports" in package.json.
import { createHash } from 'node:crypto';
import type * as portable from '../core/formats/codecs/md5';

export const newMd5: typeof portable.newMd5 = () => createHash('md5');
