import { readSettings } from '@/lib/platform/settings';
import { oneLine, shortened } from '@/lib/platform/wording';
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
    ...{ type, team, title: lineOf(title), advice, url: origin + url },
    items: items
      .slice(0, MOST_ITEMS)
      .map((item) => ({ ...item, text: lineOf(item.text), url: origin + item.url })),
    more: Math.max(0, items.length - MOST_ITEMS),
    clusters: [...new Set(items.flatMap(({ clusters }) => clusters))],
  };
}

function lineOf(text: string): string {
  return shortened(oneLine(text), LONGEST_TEXT);
}
