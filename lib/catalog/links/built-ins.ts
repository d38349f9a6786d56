import { formatMinor, version } from '@/lib/kubernetes/version';
import { groupBy } from '@/lib/platform/collections';
import { entryIdOf } from '@/lib/products/hazard';
import { HAZARDS } from '@/lib/products/products';
import type { Linkable } from './link';

export interface Links {
  changeId: string;
  reverts: string[];
  counterparts: string[];
}

type Listed = Pick<Linkable, 'id' | 'release' | 'prs'>;

/**
 * Adds the links between built-in entries and the notes of their minor that announce them. A pair that has no other
 * counterpart is one change, and shares its decision. Where a note announces several, each is decided on its own.
 */
export function withBuiltIns(
  noteLinks: Map<string, Omit<Links, 'counterparts'>>,
  notes: Listed[],
  builtIns: Listed[],
): Map<string, Links> {
  const keysOf = ({ release, prs }: Listed): string[] =>
    prs.map((pr) => `${formatMinor(version(release))} ${pr}`);
  const notesByPr = groupBy(
    notes.flatMap((note) => keysOf(note).map((key) => ({ key, note }))),
    ({ key }) => key,
  );
  const pairs = builtIns.flatMap((builtIn) => {
    const announcing = new Set(
      keysOf(builtIn).flatMap((key) => notesByPr.get(key)?.map(({ note }) => note) ?? []),
    );
    return [...announcing].map((note) => ({ builtIn, note }));
  });
  const [ofNote, ofBuiltIn] = [
    groupBy(pairs, ({ note }) => note.id),
    groupBy(pairs, ({ builtIn }) => builtIn.id),
  ];
  const changeOf = (note: Listed): string => noteLinks.get(note.id)?.changeId ?? note.id;
  const ofChange = groupBy(pairs, ({ note }) => changeOf(note));

  const links = new Map<string, Links>();
  for (const [id, link] of noteLinks) {
    links.set(id, {
      ...link,
      counterparts:
        ofNote
          .get(id)
          ?.map(({ builtIn }) => builtIn.id)
          .sort() ?? [],
    });
  }
  for (const { id, release } of builtIns) {
    const announcing = ofBuiltIn.get(id)?.map(({ note }) => note) ?? [];
    const [only] = announcing;
    const isOneChange =
      only?.release === release && announcing.length === 1 && ofChange.get(changeOf(only))?.length === 1;
    links.set(id, {
      changeId: isOneChange ? changeOf(only) : id,
      reverts: [],
      counterparts: announcing.map((note) => note.id).sort(),
    });
  }
  return links;
}

/** A provider's note has no PR to go by. Its link is one way, since the hazard says all that the note does. */
export function hazardsRepeatedBy(product: string, text: string): string[] {
  return HAZARDS.filter(
    ({ distributions, announcedAs }) =>
      distributions?.some((id) => id === product) && announcedAs?.test(text),
  ).map(entryIdOf);
}
