import { entriesToReviewBetween, keysBetween } from '@/lib/catalog/entries/between';
import type { Entry } from '@/lib/catalog/entries/model';
import { entriesById } from '@/lib/catalog/entries/queries';
import type { Move } from '@/lib/checks/addons/model';
import type { Range } from '@/lib/kubernetes/range';
import { version, versionKey } from '@/lib/kubernetes/version';
import type { TeamTransaction } from '@/lib/teams/scope';

// An add-on's move is one line: its finding, with the notes between its two versions.

/** Those that need review in these moves, and those of their add-ons that the team discusses. */
export async function entriesOfMoves(
  tx: TeamTransaction,
  moves: Move[],
  discussed: Set<string>,
): Promise<Entry[]> {
  if (moves.length === 0) return [];
  const distinct = [...new Map(moves.map((move) => [keyOf(move), move])).values()];
  const picked = await tx.entry.findMany({
    where: { product: { in: distinct.map(({ product }) => product) }, changeId: { in: [...discussed] } },
    select: { id: true },
  });
  const entries = await entriesById(
    picked.map(({ id }) => id),
    tx,
  );
  for (const move of distinct)
    entries.push(...(await entriesToReviewBetween(tx, move.product, rangeOf(move))));
  return entries;
}

export function keyOf({ product, from, to }: Move): string {
  return `${product} ${from} ${to}`;
}

export function brings(move: Move, { product, release }: Entry): boolean {
  if (product !== move.product) return false;
  const [{ gt, lte }, key] = [keysBetween(rangeOf(move)), versionKey(version(release))];
  return key > gt && key <= lte;
}

function rangeOf({ from, to }: Move): Range {
  return { from: version(from), to: version(to) };
}
