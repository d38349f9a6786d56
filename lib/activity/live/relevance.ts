import type { TeamEvent } from '@/lib/platform/events';
import type { Watch } from './model';

/** It changes only the rows of its subject, and counts. */
export function isOfRows({ kind }: TeamEvent): boolean {
  return /^(decision|comment|item|finding)\./.test(kind);
}

/** An add-on's thread shows on every cluster's plan, though its events name one. */
function isOnAddon({ kind, data }: TeamEvent): boolean {
  return kind.startsWith('comment.') && 'findingId' in data;
}

function isOfAccess({ kind }: TeamEvent): boolean {
  return /^(member|invitation|token|link|destination)\./.test(kind);
}

/** One that names no cluster and no plan is the whole team's. */
export function bearsOn(event: TeamEvent, watch: { clusterId: string; planId?: string }): boolean {
  if (event.clusterId) return event.clusterId === watch.clusterId;
  return event.planId ? event.planId === watch.planId : !isOfAccess(event);
}

/** Whether the event changes something on the page that no row carries. */
export function outdates(
  watch: Watch,
  event: TeamEvent,
  changeOf: (entryId: string | null) => string | undefined,
): boolean {
  const isOfFinding = event.kind.startsWith('finding.');
  if (event.kind.startsWith('member.')) return true;
  switch (watch.on) {
    case 'header':
    case 'notes':
      return false;
    case 'settings':
      return isOfAccess(event) || event.kind === 'step.changed' || event.kind === 'owners.changed';
    case 'inbox':
      return event.kind === 'comment.edited' || event.kind === 'comment.deleted';
    case 'entry':
      return changeOf(event.entryId) === watch.changeId;
    case 'fleet':
      return isOfFinding || !(isOfRows(event) || isOfAccess(event));
    case 'rollout':
      return !isOfAccess(event);
    case 'cluster':
      return bearsOn(event, watch) && (isOfFinding || !isOfRows(event));
    case 'plan':
      return bearsOn(event, watch) ? !isOfRows(event) || 'isMove' in event.data : isOnAddon(event);
    case 'history':
      return bearsOn(event, watch);
  }
}
