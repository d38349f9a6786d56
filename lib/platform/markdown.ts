import MarkdownIt, { type Token } from 'markdown-it';
import { memoize } from './memoize';

// Raw HTML is shown as text, which is both safe and right for placeholders such as <node-name>.
const parser = new MarkdownIt({ html: false, linkify: true });
// Otherwise every API group, such as apps.k8s.io, becomes a link.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// An image would be fetched from someone else's server by everyone who reads it. It is shown as a link.
parser.disable('image');
// A relative link means nothing here, and other schemes can run code.
parser.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);

export const { escapeHtml } = parser.utils;
const { rules } = parser.renderer;

function marked(text: string, highlight: unknown): string {
  if (!(highlight instanceof RegExp)) return escapeHtml(text);
  // The pattern is one capturing group, so the odd parts are its matches.
  return text
    .split(highlight)
    .map((part, index) => (index % 2 ? `<mark>${escapeHtml(part)}</mark>` : escapeHtml(part)))
    .join('');
}

function contentOf(tokens: Token[], index: number): string {
  return tokens[index]?.content ?? '';
}

rules.text = (tokens, index, _, env) => marked(contentOf(tokens, index), env?.highlight);
rules.code_inline = (tokens, index, _, env) =>
  `<code>${marked(contentOf(tokens, index), env?.highlight)}</code>`;
rules.fence = rules.code_block = (tokens, index, _, env) =>
  `<pre tabindex="0"><code>${marked(contentOf(tokens, index), env?.highlight)}</code></pre>\n`;
rules.link_open = (tokens, index, options, _, renderer) => {
  tokens[index]?.attrSet('rel', 'noreferrer nofollow');
  tokens[index]?.attrSet('target', '_blank');
  return renderer.renderToken(tokens, index, options);
};
rules.softbreak = (_tokens, _index, _options, env) => (env?.typed ? '<br>\n' : '\n');
// Headings inside a note or a comment are not part of the page's outline.
rules.heading_open = () => '<p class="heading">';
rules.heading_close = () => '</p>\n';

declare const safe: unique symbol;

/** HTML that holds no markup of its author's. */
export type SafeHtml = string & { readonly [safe]: true };

export const renderMarkdown = memoize(
  (markdown: string, highlight: RegExp | null = null) => `${highlight}\n${markdown}`,
  (markdown, highlight = null) => parser.render(markdown, { highlight }) as SafeHtml,
);

/** What a person typed here. Its line breaks are kept, as on GitHub, where upstream's are only its wrapping. */
export const renderTyped = memoize(
  (markdown: string, highlight: RegExp | null = null) => `${highlight}\n${markdown}`,
  (markdown, highlight = null) => parser.render(markdown, { highlight, typed: true }) as SafeHtml,
);

/** One line, such as a title. */
export function renderInline(markdown: string, highlight: RegExp | null = null): SafeHtml {
  return parser.renderInline(markdown, { highlight }) as SafeHtml;
}

export interface Span {
  text: string;
  code: boolean;
}

/** The text on one line, keeping only the difference between code and prose. */
export function spansOf(markdown: string): Span[] {
  return parser.parse(markdown, {}).flatMap((block): Span[] => {
    if (!block.content) return [];
    const spans = block.children?.map((token) => ({
      text: token.type.endsWith('break') ? ' ' : token.content,
      code: token.type === 'code_inline',
    })) ?? [{ text: block.content.replace(/\s+/g, ' ').trim(), code: true }];
    return [...spans.filter((span) => span.text), { text: ' ', code: false }];
  });
}

/** What a reader sees, on one line. */
export function plainText(markdown: string): string {
  return spansOf(markdown)
    .map((span) => span.text)
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}
