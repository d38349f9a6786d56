'use client';

import { memo, type ReactNode } from 'react';
import { Clamp } from '@/components/ui/clamp';
import { unpack, type Packed } from '@/components/ui/packed';
import { Prose } from '@/components/ui/prose';
import type { SafeHtml } from '@/lib/platform/markdown';
import { EntryBadges } from './entry-badges';
import { EntryCredits } from './entry-credits';
import type { ShownEntry } from './shown-entry';

export interface CardContent {
  entry: ShownEntry;
  titleHtml: SafeHtml | null;
  html: SafeHtml;
  folded: boolean;
}

/** What the catalog says of an entry in a list. A team's decisions don't change it, so it is drawn only once. */
export const EntryCard = memo(function EntryCard({
  content,
  team,
}: {
  content: Packed<CardContent>;
  team?: string;
}): ReactNode {
  const { entry, titleHtml, html, folded } = unpack(content);
  const text = <Prose html={html} />;
  return (
    <>
      <div className="mb-1.5 flex flex-wrap gap-1.5 empty:hidden">
        <EntryBadges entry={entry} />
        {entry.section && <span className="text-muted text-xs/5 font-medium">{entry.section}</span>}
      </div>
      {titleHtml && (
        <h3 className="mb-1 font-semibold">
          <Prose as="span" html={titleHtml} />
        </h3>
      )}
      {folded ? <Clamp>{text}</Clamp> : text}
      <EntryCredits entry={entry} team={team} />
    </>
  );
});
