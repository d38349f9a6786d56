import type { Attempt } from '@/lib/platform/retries';
import type { Message } from '../model';

// What Slack and Teams have in common.

/** A piece of a paragraph. Neither reads markup in the elements that these become. */
export interface Run {
  text: string;
  style?: 'code' | 'bold';
  url?: string;
}

export interface ChatMessage {
  title: Run[];
  items: Run[][];
  ending: Run[];
}

/** A chat's hook doesn't come back from these, as a service that is being deployed may. */
export const BY_STATUS: Record<number, Attempt['result']> = {
  400: 'rejected',
  401: 'gone',
  403: 'gone',
  404: 'gone',
  413: 'rejected',
};

/** Of a message's items. Teams takes 28 KB, counted in UTF-16 and with the card's own JSON. */
const MOST_ITEMS = 8;
const MOST_CODE = 4;

export function forChat({ title, items, more, advice, url }: Message): ChatMessage {
  const rest = more + Math.max(0, items.length - MOST_ITEMS);
  return {
    title: [{ text: inert(title.replaceAll('`', '')), style: 'bold' }],
    items: [
      ...items
        .slice(0, MOST_ITEMS)
        .map((item) => [
          ...runsOf(`${item.text} `),
          ...(item.url === url ? [] : [{ text: 'Open', url: item.url }]),
        ]),
      ...(rest > 0 ? [[{ text: `And ${rest} more.` }]] : []),
    ],
    ending: [...runsOf(`${advice} `), { text: 'Open in Pilotage', url }],
  };
}

/**
 * A word joiner, which doesn't show, parts what a bridge or a preview might take for a mention, a tag, a link or one of
 * Teams' `{{DATE()}}`.
 */
function inert(text: string): string {
  return text.replace(/[@<]|\](?=\()|\{(?=\{)/g, '$&\u2060');
}

function runsOf(text: string): Run[] {
  const parts = inert(text).split(/`([^`]+)`/);
  const shown = [...parts.slice(0, 2 * MOST_CODE), parts.slice(2 * MOST_CODE).join('')];
  return shown
    .map((part, index): Run => (index % 2 ? { text: part, style: 'code' } : { text: part }))
    .filter((run) => run.text);
}
