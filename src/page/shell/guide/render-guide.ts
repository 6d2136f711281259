// Runs at build time only, so the page holds the guide's HTML and no Markdown parser.
import { Marked } from 'marked';

export interface Guide {
  html: string;
  /** The chapters (depth 1) and their sections (depth 2). */
  headings: { id: string; text: string; depth: number }[];
}

/** The anchor that GitHub gives a heading, which is what the docs link to. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d -]/gu, '')
    .replaceAll(' ', '-');

const idOf = (file: string, anchor?: string): string => [file, anchor].filter(Boolean).join('-');

/** Joins Markdown files, given by their names in docs/, into one page whose links stay within it. */
export function renderGuide(chapters: Record<string, string>): Guide {
  const headings: Guide['headings'] = [];
  const parserFor = (file: string): Marked =>
    new Marked({
      renderer: {
        heading({ tokens, text, depth }) {
          const id = idOf(file, depth > 1 ? anchorOf(text) : undefined);
          if (depth <= 2) headings.push({ id, text, depth });
          // The dialog's own title is the level above.
          return `<h${depth + 2} id="${id}" tabindex="-1">${this.parser.parseInline(tokens)}</h${depth + 2}>`;
        },
        link({ href, tokens }) {
          const text = this.parser.parseInline(tokens);
          if (/^https?:/.test(href)) return `<a href="${href}" target="_blank" rel="noreferrer">${text}</a>`;
          const [path, anchor] = href.split('#');
          const target = path || file;
          return target in chapters
            ? `<a href="#${idOf(target, anchor)}">${text}</a>`
            : `${text} (<code>docs/${target}</code> in the source)`;
        },
      },
    });
  const html = Object.entries(chapters).map(([file, text]) => parserFor(file).parse(text, { async: false }));
  return { html: html.join(''), headings };
}
