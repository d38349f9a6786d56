import { isDeepStrictEqual } from 'node:util';
import { existingEntryIds } from '@/lib/catalog/entries/for-checks';
import type { Finding } from '@/lib/impact/model';
import type { StoredInventory } from '@/lib/inventory/inventories';
import type { Sighting, Snapshot } from '@/lib/inventory/snapshot/model';
import { groupBy } from '@/lib/platform/collections';
import type { Closure, Dismissal, Finding as FindingRow } from '@/lib/platform/database/types';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { Coverage } from './model';
import { isCovered } from './objects';

export interface FindingChanges {
  raised: Finding[];
  fixed: Finding[];
  /** Whether anything at all was written. */
  changed: boolean;
}

interface Checked {
  clusterId: string;
  inventory: StoredInventory;
  /** The one that has just been added, if that is why the cluster was checked. */
  snapshot: Snapshot | undefined;
  findings: Finding[];
  coverage: Coverage;
}

type Stored = FindingRow & { dismissals: Dismissal[] };

/** Some clusters' stored findings. It gathers how new checks differ from them, and writes that in a few statements. */
export class FindingStore {
  private readonly now = new Date();
  private readonly coverages: object[] = [];
  private readonly written: object[] = [];
  private readonly closed: Record<Closure, string[]> = { fixed: [], lapsed: [] };
  private readonly raised: Finding[] = [];
  private readonly fixed: Finding[] = [];

  private constructor(
    private readonly tx: TeamTransaction,
    private readonly byCluster: Map<string, Stored[]>,
  ) {}

  static async load(tx: TeamTransaction, clusterIds: string[]): Promise<FindingStore> {
    const rows = await tx.finding.findMany({
      where: { clusterId: { in: clusterIds } },
      include: { dismissals: { where: { liftedAt: null } } },
    });
    return new FindingStore(
      tx,
      groupBy(rows, (row) => row.clusterId),
    );
  }

  async take(checked: Checked): Promise<void> {
    const { clusterId, coverage } = checked;
    const rows = this.byCluster.get(clusterId) ?? [];
    this.coverages.push({ clusterId, verdict: coverage.verdict, checkedTo: coverage.to, coverage });
    await this.takeFound(checked, new Map(rows.map((row) => [row.key, row])));
    this.closeGone(checked, rows);
  }

  async save(teamId: string): Promise<FindingChanges> {
    const { tx, written, closed, raised, fixed } = this;
    await tx.$executeRaw`
      UPDATE "Inventory" i SET (verdict, "checkedTo", coverage) = (new.verdict, new."checkedTo", new.coverage)
      FROM jsonb_populate_recordset(NULL::"Inventory", ${JSON.stringify(this.coverages)}::jsonb) AS new
      WHERE i."clusterId" = new."clusterId"`;
    if (written.length > 0) {
      await tx.$executeRaw`
        INSERT INTO "Finding" (id, "teamId", "clusterId", key, "entryId", blocker, hop, summary, report, "seenAt", dismissed)
        SELECT gen_random_uuid(), ${teamId}, "clusterId", key, "entryId", blocker, hop, summary, report, "seenAt", dismissed
        FROM jsonb_populate_recordset(NULL::"Finding", ${JSON.stringify(written)}::jsonb)
        ON CONFLICT ("teamId", "clusterId", key) DO UPDATE SET
          ("entryId", blocker, hop, summary, report, "seenAt", dismissed, closure, "closedAt") =
          (excluded."entryId", excluded.blocker, excluded.hop, excluded.summary, excluded.report, excluded."seenAt",
           excluded.dismissed, NULL, NULL)`;
    }
    for (const closure of ['fixed', 'lapsed'] as const) {
      if (closed[closure].length === 0) continue;
      await tx.finding.updateMany({
        where: { id: { in: closed[closure] } },
        data: { closure, closedAt: this.now },
      });
    }
    return { raised, fixed, changed: written.length + closed.fixed.length + closed.lapsed.length > 0 };
  }

  private async takeFound(
    { clusterId, inventory, snapshot, findings }: Checked,
    stored: Map<string, Stored>,
  ): Promise<void> {
    const entries = await existingEntryIds(
      this.tx,
      findings.flatMap((finding) => finding.entryId ?? []),
    );
    const inSnapshot = showsAnyOf(snapshot?.sightings ?? []);
    for (const finding of findings) {
      const { key, hop, summary, severity, entryId } = finding;
      const before = stored.get(key);
      const row = {
        entryId: entryId && entries.has(entryId) ? entryId : null,
        report: finding,
        seenAt: inSnapshot(finding) ? this.now : (before?.seenAt ?? inventory.takenAt),
        dismissed: isCovered(finding, before?.dismissals ?? []),
      };
      const wasOpen = before?.closure === null;
      const isSame =
        wasOpen &&
        Object.entries(row).every(([field, value]) =>
          isDeepStrictEqual(before[field as keyof typeof row], value),
        );
      if (!wasOpen) this.raised.push(finding);
      if (!isSame)
        this.written.push({ clusterId, key, hop, summary, blocker: severity === 'blocker', ...row });
    }
  }

  /** One is fixed if the snapshot shows its objects again or shows that they are gone. Otherwise only the question changed. */
  private closeGone({ inventory, snapshot, findings }: Checked, rows: Stored[]): void {
    const keys = new Set(findings.map((finding) => finding.key));
    const gone = rows.filter((row) => !row.closure && !keys.has(row.key));
    if (gone.length === 0) return;
    const [inSnapshot, inInventory] = [
      showsAnyOf(snapshot?.sightings ?? []),
      showsAnyOf(inventory.facts.sightings),
    ];
    for (const { id, report } of gone) {
      const finding = report as unknown as Finding;
      const isFixed = snapshot && (inSnapshot(finding) || !inInventory(finding));
      this.closed[isFixed ? 'fixed' : 'lapsed'].push(id);
      if (isFixed) this.fixed.push(finding);
    }
  }
}

function showsAnyOf(sightings: Sighting[]): (finding: Finding) => boolean {
  const shown = new Set(sightings.map(({ source, object }) => `${source} ${object}`));
  return ({ evidence }) => evidence.some(({ source, object }) => shown.has(`${source} ${object}`));
}
