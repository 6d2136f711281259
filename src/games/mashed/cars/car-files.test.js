import { expect, test } from 'vitest';
import { libraryOf } from '../../../testing/library';
import { findCarFiles } from './car-files';

const PARTS = ['BODY', 'ADWHEEL', 'ATMWHEEL', 'BUWHEEL', 'SHWHEEL', 'SPWHEEL', 'STWHEEL'];
const DIRT_FILES = ['DIRT', 'SAND'].flatMap((kind) => PARTS.map((part) => [`Cars/dirt/${kind}${part}.PNG`, 'x']));

test.each([
  ['AD', ['Advantage']],
  ['ATM', ['Atmos', 'Shorty', 'Creeper', 'Kustom']],
  ['BU', ['Bullet']],
  ['SH', ['Shuriken', 'Crusader', 'Formula']],
  ['SP', ['Sputter']],
  ['ST', ['Stallion', 'Cooler', 'BamBam']],
])('the wheel dirt %s goes on %j', async (shape, cars) => {
  const models = cars.map((car) => [`Cars/${car}/${car}3.DFF`, 'x']);
  const { file, loader } = await libraryOf(Object.fromEntries([...DIRT_FILES, ...models]));
  for (const [path] of models) {
    const { dirts } = await findCarFiles(file(path), loader);
    expect(dirts.map(({ name, body, wheel }) => [name, body.name, wheel.name])).toEqual([
      ['dirt', 'DIRTBODY.PNG', `DIRT${shape}WHEEL.PNG`],
      ['sand', 'SANDBODY.PNG', `SAND${shape}WHEEL.PNG`],
    ]);
    expect(loader.used).toContain(dirts[0].wheel.revision);
  }
});
