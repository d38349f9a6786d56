import type { Blockquote, Heading, Link, Paragraph, PhrasingContent } from 'mdast';
import { oneLine } from '@/lib/platform/wording';

// Text enters the tree only through here. The serialiser escapes Markdown, but GitHub finds these in the text
// afterwards, whatever was escaped, and leaves them alone only in code.
const LIVE = new RegExp(
  [
    /@/, // a mention, or an address
    /#\d|gh-\d/, // an issue, which is then told of the reference
    /:\/\/|www\./, // a link
    /\b(?=[a-f]*\d)[\da-f]{7,40}\b/, // a commit
    /:[\w+-]+:/, // an emoji
    /\$/, // a formula
    /\[!/, // an alert
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** Text to be shown as it is, on one line. */
export function literal(text: string): PhrasingContent[] {
  return merged(tokensOf(oneLine(text)));
}

/** Text with code between backticks, on one line. */
export function words(text: string): PhrasingContent[] {
  const parts = oneLine(text).split(/`([^`]+)`/);
  return merged(
    parts.flatMap((value, index) => (index % 2 ? [{ type: 'inlineCode', value }] : tokensOf(value))),
  );
}

export function heading(depth: Heading['depth'], text: string): Heading {
  return { type: 'heading', depth, children: literal(text) };
}

export function paragraph(...children: (PhrasingContent | PhrasingContent[])[]): Paragraph {
  return { type: 'paragraph', children: children.flat() };
}

/** Only for the product's own words. */
export function strong(value: string): PhrasingContent {
  return { type: 'strong', children: [{ type: 'text', value }] };
}

export function link(title: string, url: string): Link {
  // A link to github.com itself would show the team's issue in the timeline of every upstream pull request.
  const quiet = url.replace(
    /^https:\/\/github\.com\/(?=.+\/(pull|issues)\/\d)/,
    'https://redirect.github.com/',
  );
  return { type: 'link', url: quiet, children: literal(title) };
}

export function quote(text: string): Blockquote {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => oneLine(line).trim())
    .filter(Boolean);
  const children = lines.flatMap((line, index): PhrasingContent[] =>
    index ? [{ type: 'break' }, ...words(line)] : words(line),
  );
  return { type: 'blockquote', children: [paragraph(children)] };
}

interface Token {
  type: 'text' | 'inlineCode';
  value: string;
}

function tokensOf(text: string): Token[] {
  if (!LIVE.test(text)) return [{ type: 'text', value: text }];
  return text.split(/( )/).flatMap((word): Token[] => {
    if (!LIVE.test(word)) return [{ type: 'text', value: word }];
    const [, before = '', value = word, after = ''] = /^([("“]?)(.+?)([)"”]?[,.;]?)$/.exec(word) ?? [];
    return [
      { type: 'text', value: before },
      { type: 'inlineCode', value },
      { type: 'text', value: after },
    ];
  });
}

/** Two code spans that touch would be read as one, with other ends. */
function merged(tokens: Token[]): Token[] {
  const runs: Token[] = [];
  for (const token of tokens.filter(({ value }) => value)) {
    const last = runs.at(-1);
    if (last?.type === token.type) last.value += token.value;
    else runs.push({ ...token });
  }
  return runs;
}
