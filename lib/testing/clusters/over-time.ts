import { advance } from '@/lib/findings/advance';
import type { DatedInventory } from '@/lib/inventory/over-time/model';
import type { Snapshot } from '@/lib/inventory/snapshot/model';
import { DAY_MS } from '@/lib/platform/dates';
import { live, objectsOf } from './inputs';

export const day = (number: number) => new Date(Date.parse('2027-03-01T08:00:00Z') + number * DAY_MS);

/** Adds snapshots up as they would be on a 1.31 cluster, one a day from day 1, and gives each step. */
export function steps(...snapshots: Snapshot[]) {
  let inventory: DatedInventory | null = null;
  return snapshots.map((snapshot, index) => {
    const version = inventory?.on ?? '1.31.1';
    const step = advance(inventory, snapshot, {
      number: index + 1,
      at: day(index + 1),
      version,
      distribution: 'kubeadm',
    });
    ({ inventory } = step);
    return step;
  });
}

export function sum(...snapshots: Snapshot[]) {
  return steps(...snapshots).at(-1)!.inventory;
}

export const times = <T>(count: number, value: T): T[] => Array(count).fill(value);
export const unconfirmed = ({ sightings }: DatedInventory) =>
  objectsOf({ sightings: sightings.filter((each) => each.unconfirmed) });
export const node = (name: string, kubeletVersion = 'v1.31.1', address = '10.0.0.9'): object =>
  live('v1', `Node/${name}`, { status: { nodeInfo: { kubeletVersion }, addresses: [{ address }] } });

export const cronJob = (name: string, metadata = {}): object =>
  live('batch/v1', `CronJob/shop/${name}`, { metadata });

/** Metadata of a CronJob that was written in a version which is removed. */
export const written = { managedFields: [{ manager: 'helm', apiVersion: 'batch/v1beta1' }] };
