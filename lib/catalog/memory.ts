import QuickLRU from 'quick-lru';
import { database } from '@/lib/platform/database/client';
import type { Transaction } from '@/lib/platform/database/types';
import type { Entry } from './entries/model';

/** What this process has read of one revision of the catalog. Callers share what it holds, so they never change it. */
class CatalogMemory {
  readonly entries = new QuickLRU<string, Entry>({ maxSize: 3000 });
  private readonly answers = new QuickLRU<string, unknown>({ maxSize: 200 });

  constructor(readonly revision: string | undefined) {}

  async recall<T>(question: string, load: () => Promise<T>): Promise<T> {
    const answer = (this.answers.get(question) as T | undefined) ?? (await load());
    this.answers.set(question, answer);
    return answer;
  }
}

let latest: CatalogMemory | undefined;
const seenBy = new WeakMap<Transaction, CatalogMemory>();

/**
 * The catalog changes about once a day, and every page reads it. A trigger gives it a new revision with each write.
 * A transaction asks for the revision once, so one that writes the catalog must not read it through here.
 */
export async function catalogMemory(tx: Transaction): Promise<CatalogMemory> {
  const seen = seenBy.get(tx);
  if (seen) return seen;
  const [state] = await tx.$queryRaw<{ revision: string }[]>`SELECT revision::text FROM "SyncState"`;
  if (!state || latest?.revision !== state.revision) latest = new CatalogMemory(state?.revision);
  if (tx !== database()) seenBy.set(tx, latest);
  return latest;
}
