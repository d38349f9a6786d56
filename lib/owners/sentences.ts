import type { Share } from '@/lib/findings/share';
import { formatDay } from '@/lib/platform/dates';
import { counted, listed } from '@/lib/platform/wording';
import type { OwnerReport, Place } from './report';

export const STANDING_LABELS: Record<Share['standing'], string> = {
  blocker: 'Blocker',
  unconfirmed: 'Unconfirmed blocker',
  warning: 'Warning',
  later: 'For a later upgrade',
};

export const NOTHING_FOUND = 'No snapshot shows an open finding';
export const LIMITS =
  'Only what the snapshots show was checked. Changes that no snapshot can show are not listed.';

export function titleOf({ owner }: OwnerReport): string {
  return owner ? `Kubernetes upgrades: findings for ${owner}` : 'Kubernetes upgrades: findings with no owner';
}

export function tallyPhrase({ blockers, unconfirmed, warnings, clusters, findings }: OwnerReport): string {
  if (clusters.length === 0) return 'No namespace belongs to this owner now, so nothing was checked';
  const counts = [
    counted(blockers, 'blocker'),
    ...(unconfirmed > 0 ? [`${unconfirmed} unconfirmed`] : []),
    counted(warnings, 'warning'),
  ];
  const places = findings.flatMap(({ places }) => places).filter(({ standing }) => standing !== 'later');
  const having = new Set(places.flatMap((place) => place.clusters)).size;
  const some = having > 0 && having < clusters.length ? `${having} of ` : '';
  return `${listed(counts)} found on ${some}${counted(clusters.length, 'cluster')}`;
}

export function duePhrase({ neededBy, hop }: Place): string {
  const upgrade = hop ? `the upgrade to ${hop}` : 'a later upgrade';
  return neededBy ? `Needed by ${formatDay(neededBy)}, for ${upgrade}` : `No date yet, for ${upgrade}`;
}
