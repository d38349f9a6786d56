import { QUIET_DAYS } from '@/lib/inventory/over-time/callers';
import type { WithInsight } from '@/lib/inventory/snapshot/insights/latest';
import type { Caller, Details } from '@/lib/inventory/snapshot/insights/model';
import { DAY_MS } from '@/lib/platform/dates';
import { counted } from '@/lib/platform/wording';
import { HARMLESS } from '@/lib/products/eks/insights';
import type { CheckInput, Evidence } from '../model';
import { detailEvidence, insightsAhead, onDay, topicOf } from './ahead';

/** A sign that a client calls a deprecated API. */
export interface Call {
  /** `group/version/resource`. */
  api: string;
  removedIn?: string;
  evidence: Evidence;
  /** Why it may well break nothing. */
  doubt: string | null;
}

const QUIET = `EKS has seen no call for ${QUIET_DAYS} days or more, and lists a caller for 30 days after its last. It may be fixed, or run rarely.`;
const OWN = 'EKS names only its own components and objects, or a scanner that asks for old APIs on purpose.';
const UNNAMED = 'EKS names no caller.';

export function callsInInsights(input: CheckInput): Call[] {
  return insightsAhead(input).flatMap((sighting) => callsIn(sighting, input));
}

export function callsIn(sighting: WithInsight, { today }: CheckInput): Call[] {
  const { details, minor, status } = sighting.insight;
  if (!details) return [];
  const now = Date.parse(details.refreshedAt ?? today);
  const called = details.apis.flatMap(({ name: api, removedIn = minor, callers }) =>
    callers.map((caller): Call => {
      const object = `Client: ${caller.agent?.split('/')[0] ?? 'unnamed'}`;
      const evidence = detailEvidence(sighting, object, wordsFor(caller, api));
      return { api, removedIn, evidence, doubt: doubtOf(caller, now) };
    }),
  );
  const resources = topicOf(sighting.insight).type === 'api' ? details.resources : [];
  const named = resources.flatMap(({ api, name }): Call[] => {
    const caller = called.find((call) => call.api === api);
    if (!api || (caller && !name)) return [];
    // It stays listed for as long as the request that touched it, so it is no surer than its callers.
    const doubt = caller
      ? caller.doubt
      : HARMLESS.test(name ?? '')
        ? OWN
        : status === 'error'
          ? null
          : UNNAMED;
    return [
      { api, removedIn: minor, evidence: detailEvidence(sighting, name, `a use of \`${api}\``), doubt },
    ];
  });
  return called.length + named.length > 0 ? [...called, ...named] : suspectsIn(sighting, details);
}

/** The insight fails and names no caller or object, so it is about some of the APIs that it lists. */
function suspectsIn(sighting: WithInsight, { apis }: Details): Call[] {
  const { minor, status } = sighting.insight;
  return apis.map(({ name: api, removedIn = minor }) => ({
    api,
    removedIn,
    evidence: detailEvidence(sighting, undefined, `a use of \`${api}\``),
    doubt: apis.length === 1 && status === 'error' ? null : UNNAMED,
  }));
}

function doubtOf({ agent = '', lastAt, requests }: Caller, now: number): string | null {
  if (HARMLESS.test(agent)) return OWN;
  return requests === 0 || (lastAt && now - Date.parse(lastAt) >= QUIET_DAYS * DAY_MS) ? QUIET : null;
}

function wordsFor({ agent, requests, lastAt }: Caller, api: string): string {
  const calls = requests === undefined ? 'calls' : counted(requests, 'call');
  const by = agent?.includes('/') ? ` by \`${agent}\`` : '';
  return `${calls} to \`${api}\`${by} in 30 days${lastAt ? `, the last${onDay(lastAt)}` : ''}`;
}
