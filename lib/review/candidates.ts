import { alreadyIn, isInRange, type ResolvedRange } from '@/lib/catalog/entries/in-range';
import type { Entry } from '@/lib/catalog/entries/model';
import { entriesById } from '@/lib/catalog/entries/queries';
import { seenFrom } from '@/lib/catalog/search/search';
import type { Move } from '@/lib/checks/addons/model';
import { formatVersion, version, versionKey } from '@/lib/kubernetes/version';
import { DISTRIBUTIONS, type Distribution } from '@/lib/products/distributions';
import { KUBERNETES } from '@/lib/products/model';
import type { TeamTransaction } from '@/lib/teams/scope';
import { brings, keyOf } from './moves';

/** The entries that may get a line, and those that they announce or are announced by. Many clusters share one. */
export class Candidates {
  private readonly byRange = new Map<string, Entry[]>();

  private constructor(
    private readonly entries: Entry[],
    private readonly byId: Map<string, Entry>,
  ) {}

  static async of(tx: TeamTransaction, entries: Entry[]): Promise<Candidates> {
    const byId = new Map(entries.map((entry) => [entry.id, entry]));
    const own = [...byId.values()]
      .map((entry) => ({ entry, release: versionKey(version(entry.release)) }))
      .sort((a, b) => a.release - b.release || (a.entry.id < b.entry.id ? -1 : 1));
    // Whether a built-in entry shows in its note depends on the note's other built-in entries.
    for (let step = 0; step < 2; step++) {
      const linked = [...byId.values()].flatMap(({ counterparts }) => counterparts.map(({ id }) => id));
      for (const entry of await entriesById([...new Set(linked.filter((id) => !byId.has(id)))], tx))
        byId.set(entry.id, entry);
    }
    return new Candidates(
      own.map(({ entry }) => entry),
      byId,
    );
  }

  get ids(): string[] {
    return [...this.byId.keys()];
  }

  get(id: string): Entry | undefined {
    return this.byId.get(id);
  }

  /** An add-on's, oldest release first. */
  broughtBy(move: Move): Entry[] {
    return this.once(keyOf(move), () => this.entries.filter((entry) => brings(move, entry)));
  }

  /** Kubernetes' and the provider's, oldest release first. `start` is the range of the first hop of the same plan. */
  in(range: ResolvedRange, distribution: Distribution, start = range): Entry[] {
    const key = [range.from, range.to, start.from].map(formatVersion).join();
    const ofAnyProvider = (): Entry[] =>
      this.entries
        .filter(
          (entry) =>
            (entry.product === KUBERNETES || entry.product in DISTRIBUTIONS) && isInRange(entry, range),
        )
        .map((entry) => {
          const seen = seenFrom(entry, range);
          // A backport that an earlier hop of the plan brings is not already in: its note may be too plain to be listed there.
          if (entry.type === 'note') seen.alreadyIn = alreadyIn(entry, start);
          return seen;
        });
    return this.once(`${distribution} ${key}`, () =>
      this.once(key, ofAnyProvider).filter(
        ({ product }) => product === KUBERNETES || product === distribution,
      ),
    );
  }

  private once(key: string, find: () => Entry[]): Entry[] {
    const found = this.byRange.get(key) ?? find();
    this.byRange.set(key, found);
    return found;
  }
}
