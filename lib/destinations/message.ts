import { readSettings } from '@/lib/platform/settings';
import type { Message } from './model';
import type { Telling } from './topics/model';

const MOST_ITEMS = 20;
const LONGEST_TEXT = 600;

export function messageOf(
  type: Message['type'],
  team: string,
  { title, items, advice, url }: Telling,
): Message {
  const origin = readSettings().url;
  return {
    ...{ type, team, title: oneLine(title), advice, url: origin + url },
    items: items
      .slice(0, MOST_ITEMS)
      .map((item) => ({ ...item, text: oneLine(item.text), url: origin + item.url })),
    more: Math.max(0, items.length - MOST_ITEMS),
    clusters: [...new Set(items.flatMap(({ clusters }) => clusters))],
  };
}

function oneLine(text: string): string {
  const line = text.replace(/[\s\p{Control}]+/gu, ' ');
  return line.length > LONGEST_TEXT ? `${line.slice(0, LONGEST_TEXT - 1).toWellFormed()}…` : line;
}
