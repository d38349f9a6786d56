import { notifyOfNews } from '@/lib/activity/notify';
import { syncCatalog, uploadChangelogs } from '@/lib/catalog/sync/commands';
import { announce } from '@/lib/destinations/announce';
import { addDestination } from '@/lib/destinations/commands';
import { teamCalendar } from '@/lib/exports/feeds/calendar';
import {
  exportChangeRequest,
  exportFleet,
  exportRollout,
  fleetToPrint,
  rolloutToPrint,
} from '@/lib/exports/formats';
import { exportMatrix } from '@/lib/exports/matrix';
import { exportOwner } from '@/lib/exports/owner/file';
import { fleetSummary, rolloutSummary } from '@/lib/exports/summary/summary';
import { tidySnapshots } from '@/lib/findings/tidy';
import type { Enrolment } from '@/lib/inventory/enrol';
import { correctOwner, setOwnerLabel } from '@/lib/owners/commands';
import { planClusters } from '@/lib/plans/commands';
import { removeOwnAddon, saveOwnAddon } from '@/lib/plans/own-addons';
import { reconcileWithAge, reconcileWithCatalog } from '@/lib/plans/reconcile/reconcile';
import { nameNodeFile, removeSnapshot, takeSnapshot } from '@/lib/plans/snapshots';
import { removeTeamStep, saveTeamStep } from '@/lib/plans/playbooks/commands';
import { arrangeRollout, createRollout, planRollout } from '@/lib/rollouts/commands';
import { answerLines, dismissLine } from '@/lib/rollouts/line-commands';
import { reopenWave, signOffWave } from '@/lib/rollouts/sign-off';
import type { TeamScope } from '@/lib/teams/scope';

/**
 * The work that grows with a fleet, a cluster or the catalog. What a task takes and gives is copied between threads, so it
 * is plain data, a `TeamScope` or files.
 */
export const TASKS = {
  planClusters,
  createRollout,
  arrangeRollout,
  planRollout,
  answerLines,
  dismissLine,
  signOffWave,
  reopenWave,
  saveTeamStep,
  removeTeamStep,
  saveOwnAddon,
  removeOwnAddon,
  exportFleet,
  exportMatrix,
  exportOwner,
  setOwnerLabel,
  correctOwner,
  fleetToPrint,
  exportRollout,
  exportChangeRequest,
  rolloutToPrint,
  fleetSummary,
  rolloutSummary,
  teamCalendar,
  takeSnapshot: (scope: TeamScope, to: string | Enrolment, json: string, everyMinutes?: number) =>
    takeSnapshot(scope, to, JSON.parse(json), { everyMinutes }),
  removeSnapshot,
  nameNodeFile,
  tidySnapshots,
  syncCatalog,
  uploadChangelogs,
  reconcileWithCatalog,
  reconcileWithAge,
  notifyOfNews,
  addDestination,
  announce,
};

export type Tasks = typeof TASKS;

export function perform(name: keyof Tasks, args: unknown[]): Promise<unknown> {
  return Reflect.apply(TASKS[name], undefined, args);
}
