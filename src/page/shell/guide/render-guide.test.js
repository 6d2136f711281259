import guide from 'virtual:guide';
import { expect, test } from 'vitest';
import { renderGuide } from './render-guide';

test('a link leads within the page, or names the file that the page lacks', () => {
  const { html, headings } = renderGuide({
    'a.md': '# A\n\n[one](b.md#what-is-it) [two](#a-b) [three](c.md)\n\n## A, b',
    'b.md': '# B\n\n## What is it?\n\n### Deep',
  });
  expect(headings.map(({ id }) => id)).toEqual(['a.md', 'a.md-a-b', 'b.md', 'b.md-what-is-it']);
  expect(html).toContain(
    '<a href="#b.md-what-is-it">one</a> <a href="#a.md-a-b">two</a> three (<code>docs/c.md</code> in the source)',
  );
});

test('every link of the real guide has its heading', () => {
  const targets = Array.from(guide.html.matchAll(/href="#(.*?)"/g), ([, id]) => id);
  expect(targets).toContain('modding.md');
  expect(targets.filter((id) => !guide.html.includes(` id="${id}"`))).toEqual([]);
});
