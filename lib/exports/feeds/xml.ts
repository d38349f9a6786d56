/** Markup that is well formed. A plain string is always text. */
export class Markup {
  constructor(readonly source: string) {}
}

type Child = Markup | string | false | null | undefined;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML 1.0 has no way to write these, and a parser refuses the whole document for one of them. */
const FORBIDDEN = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function element(name: string, attributes: Record<string, string>, ...children: Child[]): Markup {
  const start = [name, ...Object.entries(attributes).map(([key, value]) => `${key}="${escaped(value)}"`)];
  const content = children.map((child) => (child instanceof Markup ? child.source : escaped(child || '')));
  return new Markup(`<${start.join(' ')}${children.length > 0 ? `>${content.join('')}</${name}>` : '/>'}`);
}

function escaped(text: string): string {
  return text.replace(FORBIDDEN, '').replace(/[&<>"]/g, (character) => ESCAPES[character] ?? '');
}
