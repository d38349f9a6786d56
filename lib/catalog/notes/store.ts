import { formatMinor, version } from '@/lib/kubernetes/version';
import { groupBy } from '@/lib/platform/collections';
import type { Transaction } from '@/lib/platform/database/types';
import { blank } from '../entries/content';
import { identify, type Identified } from '../entries/identity';
import { storeEntries, withdrawEntries, type PlacedEntry } from '../entries/store';
import { hazardsRepeatedBy } from '../links/built-ins';
import type { FoldedNote, FoldedRelease } from './fold';
import { numberCitedIn } from './links';

type Stored = Omit<Identified, 'prs'>;

/**
 * Makes the stored entries of these releases match their notes. Those of other releases stay as they are, since pages
 * forget old releases.
 */
export async function storeNotes(tx: Transaction, product: string, releases: FoldedRelease[]): Promise<void> {
  const stored = await tx.entry.findMany({
    where: { product, type: 'note', release: { in: releases.map((release) => release.version) } },
    select: { id: true, type: true, release: true, title: true, text: true },
    orderBy: [{ withdrawnAt: { sort: 'desc', nulls: 'first' } }, { position: 'asc' }],
  });
  const before = groupBy(stored, ({ release }) => release);
  const placed = new Map(
    releases.flatMap((release) => entriesOf(product, release, before.get(release.version) ?? [])),
  );
  const entries = [...placed].map(([note, entry]) => ({
    ...entry,
    changeId: placed.get(note.repeats ?? note)?.id,
  }));
  // A product's history is no news, though it arrives after Kubernetes'.
  const history = stored.length === 0 ? await tx.syncState.findFirst({ select: { loadedAt: true } }) : null;
  await storeReleases(tx, product, releases);
  await storeEntries(tx, entries, history?.loadedAt);
  const kept = new Set(entries.map(({ id }) => id));
  await withdrawEntries(
    tx,
    stored.map(({ id }) => id).filter((id) => !kept.has(id)),
  );

  const links = entries.map(({ id, changeId, text }) => ({
    id,
    changeId,
    counterparts: hazardsRepeatedBy(product, text),
  }));
  await tx.$executeRaw`
    UPDATE "Entry" SET "changeId" = link."changeId", counterparts = link.counterparts
    FROM jsonb_to_recordset(${JSON.stringify(links)}::jsonb) AS link (id text, "changeId" text, counterparts text[])
    WHERE "Entry".id = link.id AND ("Entry"."changeId", "Entry".counterparts) IS DISTINCT FROM (link."changeId", link.counterparts)`;
}

function entriesOf(
  product: string,
  { version: release, notes }: FoldedRelease,
  stored: Stored[],
): [FoldedNote, PlacedEntry][] {
  // A pull request names a note only if no other note of the release cites it first.
  const citing = [notes, stored].map((all) =>
    groupBy<{ text: string }, number | null>(all, ({ text }) => numberCitedIn(text)),
  );
  const prsOf = ({ title, text }: Pick<Stored, 'title' | 'text'>): number[] => {
    const number = title ? null : numberCitedIn(text);
    return number && citing.every((notes) => (notes.get(number)?.length ?? 0) < 2) ? [number] : [];
  };
  const identified = identify(
    notes.map((note) => ({
      note,
      type: 'note' as const,
      release,
      title: note.title,
      text: note.text,
      prs: prsOf(note),
    })),
    stored.map((entry) => ({ ...entry, prs: prsOf(entry) })),
    `${product}-`,
  );
  return identified.map(({ note, id, type }, position) => {
    const { title, text, section, kinds, reason, source } = note;
    const content = { product, type, title, text, section, kinds, reason, urgent: reason === 'urgent' };
    return [note, { ...blank(release), ...content, details: { source }, id, position }];
  });
}

async function storeReleases(tx: Transaction, product: string, releases: FoldedRelease[]): Promise<void> {
  const rows = releases.map(({ version: name, date, final }) => ({
    version: name,
    minor: formatMinor(version(name)),
    date,
    final,
  }));
  await tx.$executeRaw`
    INSERT INTO "Release" (product, version, minor, date, sections, final)
    SELECT ${product}, version, minor, date, ARRAY[version], final
    FROM jsonb_populate_recordset(NULL::"Release", ${JSON.stringify(rows)}::jsonb)
    ON CONFLICT (product, version) DO UPDATE SET (date, sections, final) =
      (coalesce(excluded.date, "Release".date), excluded.sections, excluded.final)`;
}
