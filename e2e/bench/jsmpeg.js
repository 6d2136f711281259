// The peer for MPEG-1: the JavaScript decoder of github.com/phoboslab/jsmpeg. JSMPEG names the folder that it is checked out in.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';

function load(folder) {
  const scripts = ['jsmpeg', 'buffer', 'decoder', 'mpeg1'].map((name) =>
    readFileSync(join(folder, `src/${name}.js`), 'utf8'),
  );
  // It is written for a page, of which it needs only a clock and somewhere to wait for loading.
  return compileFunction(`${scripts.join('\n')}\nreturn JSMpeg;`, ['window', 'document'])(
    globalThis,
    new EventTarget(),
  );
}

const JSMpeg = process.env.JSMPEG && load(process.env.JSMPEG);

/** Decodes video without packets to planes, and gives the number of pictures. It is undefined without JSMPEG. */
export const decodeWithJsmpeg =
  JSMpeg &&
  ((video) => {
    const decoder = new JSMpeg.Decoder.MPEG1Video({ videoBufferSize: video.length, decodeFirstFrame: false });
    let pictures = 0;
    decoder.connect({ resize() {}, render: () => pictures++ });
    decoder.write(0, [video]);
    while (decoder.decode());
    return pictures;
  });
