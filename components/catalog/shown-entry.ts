import type { FoundEntry } from '@/lib/catalog/search/search';

/** What badges and credits need of an entry. Its text reaches the browser as HTML. */
export type ShownEntry = Omit<FoundEntry, 'text' | 'firstSeenAt'>;

export function shownEntry({ text, firstSeenAt, ...shown }: FoundEntry): ShownEntry {
  return shown;
}
