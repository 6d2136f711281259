import { join } from 'node:path';
import { CAR, COARSE, expect, sampleFiles, screenOf, surface, test } from './support/fixtures.js';
import { button, drawn, drop, saveWith, select } from './support/page.js';

test.use(COARSE);

/** The same GLB, with the object of this name raised. */
function withRaised(glb, name) {
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.toString('utf8', 20, end));
  const node = json.nodes.find((one) => one.name === name);
  if (node.matrix) node.matrix[13] += 0.5;
  else node.translation = (node.translation ?? [0, 0, 0]).map((value, axis) => value + (axis === 1 ? 0.5 : 0));
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const raised = Buffer.concat([glb.subarray(0, 20), chunk, glb.subarray(end)]);
  raised.writeUInt32LE(raised.length, 8);
  raised.writeUInt32LE(chunk.length, 12);
  return raised;
}

const isPaint = ([red, green, blue]) => red > 70 && red > green * 2 && red > blue * 2;

test('a GLB dropped on a car is previewed, and changes every paint in one step', async ({ page, write, open }) => {
  await open({ [CAR]: sampleFiles()[CAR] });
  await select(page, `${CAR}/PEBBLE0.DFF`);
  const { bytes } = await saveWith(page, 'Save GLB');
  const folder = write({ 'raised.glb': withRaised(bytes, 'body 41'), 'cut.glb': bytes.subarray(0, 200) });
  const { x, y } = await page.getByRole('treeitem', { name: 'PEBBLE0.DFF' }).boundingBox();
  const dropOnRow = (name) => drop(page, [join(folder, name)], { x: x + 150, y: y + 10 });
  const dialog = page.getByRole('dialog');

  await dropOnRow('cut.glb');
  await expect(dialog.getByRole('alert')).toContainText(/export/i);
  await expect(button(page, 'Apply')).toHaveCount(0);
  await button(page, 'Close').click();

  await dropOnRow('raised.glb');
  await expect(dialog.getByRole('heading', { name: 'Changed (1)' })).toBeVisible();
  await drawn(page);
  expect((await screenOf(dialog.locator('.surface'))).share(isPaint)).toBeGreaterThan(0.01);
  await dialog.getByLabel('Change all 6 paints').check();
  await button(page, 'Apply').click();

  // The panel gets the page's one canvas back.
  await expect(button(page, 'Changes (6)')).toBeVisible();
  await drawn(page);
  expect((await surface(page)).share(isPaint)).toBeGreaterThan(0.01);
  await button(page, 'Changes (6)').click();
  await expect(page.getByRole('group', { name: 'position body 41 of PEBBLE0.DFF' }).locator('canvas')).toHaveCount(2);
  await button(page, 'Undo replace PEBBLE0.DFF').click();
  await expect(button(page, 'Changes')).toBeVisible();
});
