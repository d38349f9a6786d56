import { isRunning } from '@/lib/inventory/snapshot/identity';
import { formatMinor, parseVersion, version } from '@/lib/kubernetes/version';
import { groupBy } from '@/lib/platform/collections';
import { listed, withCount } from '@/lib/platform/wording';
import {
  NEWEST_CHECKED,
  OLDEST_CHECKED,
  REMOVALS,
  type KnownRemoval,
} from '@/lib/products/kubernetes/removals/removals';
import { actionOf, effectOf, fixOf, splitApi } from '@/lib/products/kubernetes/removals/wording';
import { checked, type Area, type AreaCoverage } from '../coverage';
import { callsInInsights, type Call } from '../eks-insights/calls';
import { distinctEvidence, evidenceOf, objectsIn } from '../evidence';
import { factsIn, isListed } from '../facts';
import type { Case, Check, CheckInput, Evidence, Found, Route } from '../model';
import { providedObjects } from '../ownership';
import { hopFor, isOnTheWay } from '../route';
import { API_USES } from './needs';

const APIS = REMOVALS.filter(({ type }) => type === 'api');
const BY_NAME = new Map(APIS.map((api) => [api.name, api]));
const BY_RESOURCE = new Map(APIS.map((api) => [`${splitApi(api.name).apiVersion}/${api.resource}`, api]));

/** By `group/Kind`, the removals that take a kind's only version, so that any live object of it is affected. */
const LAST_VERSIONS = groupBy(
  APIS.filter((api) => !api.planned && !hasSuccessorIn(api, minorOf(api) - 1)),
  ({ name }) => name.replace(/\/.*\//, '/'),
);

interface Use {
  api: KnownRemoval;
  evidence: Evidence;
  /** Why this use may well break nothing. */
  doubt: string | null;
  isCall?: true;
}

const QUIET_MINORS: Area<string[]> = {
  id: 'no-api-removed',
  title: (minors) => `No API is removed in ${listed(minors, minors.length)}`,
};

/** Objects written in, and clients calling, an API version that is removed. */
export const removedApis: Check = {
  id: 'removed-apis',
  types: ['api'],
  extractor: 1,
  needs: API_USES,
  run: (input) => ({ findings: findingsIn(input), coverage: quietMinors(input) }),
  looksFor(input, coverage) {
    if (coverage.some(({ area, state }) => state !== 'checked' && API_USES.some(({ id }) => id === area.id)))
      return [];
    return APIS.filter(
      ({ name, minor }) => isOnTheWay(minor, input) && isListed(input.inventory, splitApi(name).kind),
    ).map(({ id }) => id);
  },
};

function findingsIn(input: CheckInput): Found[] {
  const written = writtenUses(input);
  const provided = providedObjects(input);
  const calls = [...callsInMetrics(input), ...callsInInsights(input)];
  const uses = [...written, ...liveUses(input, written), ...calledUses(calls)].filter(
    ({ evidence }) => !(isRunning(evidence) && provided.has(evidence.object)),
  );
  return [
    ...Array.from(
      groupBy(uses, ({ api }) => api),
      ([api, same]) => findingFor(api, same, input),
    ),
    ...[...groupBy(calls, ({ api }) => api)].flatMap(([api, same]) => unlistedCalls(api, same, input)),
  ];
}

function isBehind(api: KnownRemoval, { from, fromIsGuess }: CheckInput): boolean {
  return !fromIsGuess && minorOf(api) <= from.minor;
}

function writtenUses(input: CheckInput): Use[] {
  return factsIn(input.inventory)
    .of('api')
    .flatMap(({ fact, sighting }) => {
      const api = BY_NAME.get(fact.name);
      if (!api) return [];
      const evidence = evidenceOf(sighting, `\`${splitApi(api.name).apiVersion}\` in ${fact.where}`);
      const doubt =
        isRunning(sighting) && isBehind(api, input)
          ? 'The live objects have outlasted the removal and only record how they were once written: check their source.'
          : null;
      return [{ api, evidence, doubt }];
    });
}

function liveUses(input: CheckInput, written: Use[]): Use[] {
  const found = new Set(
    written.map(({ api, evidence }) => `${api.id} ${evidence.source} ${evidence.object}`),
  );
  return input.inventory.sightings.flatMap((sighting) => {
    const removals =
      sighting.source === 'live' ? LAST_VERSIONS.get(`${sighting.group}/${sighting.kind}`) : [];
    const api = removals?.find((each) => !isBehind(each, input));
    if (!api || found.has(`${api.id} live ${sighting.object}`)) return [];
    return [
      { api, evidence: evidenceOf(sighting, 'it exists, and its kind has no other version'), doubt: null },
    ];
  });
}

function callsInMetrics(input: CheckInput): Call[] {
  return factsIn(input.inventory)
    .of('apiCall')
    .map(({ fact: { name, value, where }, sighting }) => {
      const api = BY_RESOURCE.get(name);
      const doubt =
        api && isBehind(api, input)
          ? 'The calls were counted before the cluster reached its version.'
          : api && !hasSuccessorIn(api, input.from.minor)
            ? 'The caller may be the control plane itself, which watches every kind.'
            : null;
      const evidence = evidenceOf(sighting, `a call to \`${name}\` in ${where}`);
      return { api: name, removedIn: value, evidence, doubt };
    });
}

function calledUses(calls: Call[]): Use[] {
  return calls.flatMap(({ api: name, evidence, doubt }): Use[] => {
    const api = BY_RESOURCE.get(name);
    if (!api) return [];
    // EKS names an object as its URI does.
    const object = evidence.object.replace(`${api.resource}/`, `${splitApi(api.name).kind}/`);
    return [{ api, evidence: { ...evidence, object }, doubt, isCall: true }];
  });
}

/** The metrics count calls, and only an insight says whose they are. */
function howToFind(evidence: Evidence[]): string | false {
  const sources = new Set(evidence.map(({ source }) => source));
  if (sources.has('insight')) return 'Upgrade or reconfigure each client that EKS names by its user agent.';
  return (
    sources.has('metrics') && 'The audit log names the callers, in events annotated `k8s.io/deprecated`.'
  );
}

function moveCallers(api: string): string {
  return `Move the clients that call \`${api}\` to a newer version`;
}

function findingFor(api: KnownRemoval, uses: Use[], input: CheckInput): Found {
  const hop = hopFor(minorOf(api), input);
  const doubts = uses.every(({ doubt, evidence }) => doubt ?? evidence.doubt)
    ? [...new Set(uses.flatMap(({ doubt }) => doubt ?? []))]
    : [];
  const sources = new Set(uses.map(({ evidence }) => evidence.source));
  const isPast = minorOf(api) <= input.from.minor;
  const helm = isPast
    ? 'Helm cannot upgrade a release that holds a removed API: repair it with the `helm mapkubeapis` plugin.'
    : 'Upgrade the Helm release before the hop: Helm cannot upgrade one that holds a removed API.';
  const mend = fixOf(api, Math.max(input.from.minor, minorOf(api) - 1));
  const evidence = distinctEvidence(uses.map((use) => use.evidence));
  const advice = [sources.has('helm') && helm, howToFind(evidence)].filter(Boolean);
  const effect = effectOf(api, 'kube-apiserver');
  const doubted = [...new Set(uses.flatMap((use) => (use.isCall ? [] : (use.doubt ?? []))))];
  const objectsOf = (is: (use: Use) => boolean): string[] =>
    uses.filter(is).map((use) => use.evidence.object);
  const apart: Case[] = [
    { objects: objectsOf((use) => !!use.isCall) },
    { objects: objectsOf((use) => use.evidence.source === 'helm'), fix: `${mend} ${helm}` },
    { objects: objectsOf((use) => !use.doubt), fix: mend },
    { fix: mend, severity: 'warning', summary: [effect, ...doubted].join(' ') },
  ];
  const objects = objectsIn(uses.flatMap((use) => (use.isCall ? [] : use.evidence)));
  return {
    key: api.id,
    entryId: api.planned ? null : api.id,
    type: 'api',
    severity: hop === null || api.planned || doubts.length > 0 ? 'warning' : 'blocker',
    name: api.name,
    component: 'kube-apiserver',
    breaksIn: api.minor,
    hop,
    prs: api.prs,
    summary: [effect, ...doubts].join(' '),
    action: objects > 0 ? withCount(actionOf(api), objects) : moveCallers(api.name),
    fix: [mend, ...advice].filter(Boolean).join(' '),
    ...((advice.length > 0 || doubted.length > 0) && { apart }),
    evidence,
  };
}

/** Calls to an API that the data doesn't list, where the server itself says when it goes. */
function unlistedCalls(api: string, calls: Call[], input: CheckInput): Found[] {
  const removedIn = parseVersion(calls.find((call) => call.removedIn)?.removedIn ?? '');
  if (!removedIn || BY_RESOURCE.has(api)) return [];
  const evidence = distinctEvidence(calls.map((call) => call.evidence));
  return [
    {
      key: `called-api:${api}`,
      entryId: null,
      type: 'api',
      severity: 'warning',
      name: api,
      component: 'kube-apiserver',
      breaksIn: formatMinor(removedIn),
      hop: hopFor(removedIn.minor, input),
      prs: [],
      summary: `The API server says that \`${api}\` goes in ${formatMinor(removedIn)}, and a client calls it.`,
      action: moveCallers(api),
      fix: `Move the client to a newer version of the API. ${howToFind(evidence)}`,
      evidence,
    },
  ];
}

function quietMinors({ from, hops }: Route): AreaCoverage[] {
  const quiet = hops
    .filter(
      ({ minor }) => minor > from.minor && minor <= NEWEST_CHECKED.minor && minor >= OLDEST_CHECKED.minor,
    )
    .map(formatMinor)
    .filter((minor) => !APIS.some((api) => api.minor === minor));
  return quiet.length > 0 ? [checked(QUIET_MINORS, quiet)] : [];
}

function minorOf({ minor }: KnownRemoval): number {
  return version(minor).minor;
}

function hasSuccessorIn({ successors = [] }: KnownRemoval, minor: number): boolean {
  return successors.some(({ since }) => version(since).minor <= minor);
}
