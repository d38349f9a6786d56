import { unchecked, type AreaCoverage, type Missable } from '@/lib/checks/coverage';
import { clustersInQuestion } from '@/lib/checks/definitions';
import { factsIn } from '@/lib/checks/facts';
import type { Route } from '@/lib/checks/model';
import type { Inventory } from '@/lib/inventory/snapshot/model';
import {
  compareVersions,
  formatVersion,
  parseVersion,
  version,
  type Version,
} from '@/lib/kubernetes/version';

const CONTRADICTED: Missable<{ shown: Version; given: Version }> = {
  id: 'contradicted-version',
  title: () => "the cluster's version",
  reason: ({ shown, given }) =>
    `The input is of a cluster on ${formatVersion(shown)}, and \`--from\` says ${formatVersion(given)}. Leave \`--from\` out to check the way between them too.`,
};

const ASSUMED: Missable<{ from: Version; basis: string }> = {
  id: 'assumed-version',
  title: () => "the cluster's version",
  reason: ({ from, basis }) =>
    `The input doesn't show it, so ${formatVersion(from)} was assumed, ${basis}. Earlier removals are reported too. Give \`--from\`, or add the output of \`kubectl version\`.`,
};

/** `--from`, the control plane's version, the newest node's, a definition's, or else the minor before the first insight's or the target. */
export function startOf(
  inventory: Inventory,
  given: Version | null,
  to: Version,
): Omit<Route, 'hops'> & { caveats: AreaCoverage[] } {
  const shown = parseVersion(inventory.version ?? '');
  if (given)
    return {
      from: given,
      caveats: shown && shown.minor < given.minor ? [unchecked(CONTRADICTED, { shown, given })] : [],
    };
  if (shown) return { from: shown, caveats: [] };
  const newest = factsIn(inventory).running('kubelet').at(-1)?.version;
  const defined = newest ? null : definedStart(inventory, to);
  if (defined) return { from: defined, caveats: [] };
  // EKS has insights only for the minors that lie ahead.
  const next = inventory.sightings.reduce(
    (least, { insight }) => (insight?.minor ? Math.min(least, version(insight.minor).minor) : least),
    to.minor,
  );
  const from = newest ?? { ...to, minor: Math.max(0, next - 1), patch: null };
  const basis = newest
    ? "the newest node's version"
    : `the minor before ${next < to.minor ? "the first insight's" : 'the target'}`;
  return { from, fromIsGuess: !newest, caveats: [unchecked(ASSUMED, { from, basis })] };
}

/** The oldest. One that has been raised to the target already no longer says where its cluster is. */
function definedStart(inventory: Inventory, to: Version): Version | undefined {
  return clustersInQuestion(inventory)
    .flatMap(({ version }) => (version && version.minor < to.minor ? version : []))
    .sort(compareVersions)[0];
}
