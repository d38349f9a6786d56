import type { WithInsight } from '@/lib/inventory/snapshot/insights/latest';
import type { CompatibleAddon, Insight } from '@/lib/inventory/snapshot/insights/model';
import { compareVersions, parseVersion, version } from '@/lib/kubernetes/version';
import { HAZARDS } from '@/lib/products/eks/hazards';
import { ADDON_PRODUCTS, INSIGHTS_PAGE } from '@/lib/products/eks/insights';
import { entryIdOf } from '@/lib/products/hazard';
import { allInstalls } from '../addons/paths';
import { distinctEvidence, evidenceOf } from '../evidence';
import { factsIn } from '../facts';
import type { CheckInput, Found } from '../model';
import { hopFor } from '../route';
import { detailEvidence, onDay, topicOf } from './ahead';
import { callsIn } from './calls';

const LOOKS_BACK = 'EKS lists a caller for 30 days after its last request, so this may be fixed already.';
const OUTDATED = "The cluster's own objects don't show it, so it may have been fixed since EKS looked.";

export function keyOf({ title, minor }: Insight): string {
  const slug = title.toLowerCase().replace(/[^a-z0-9.]+/g, '-');
  return `eks-insight/${slug}${minor && !title.includes(minor) ? `/${minor}` : ''}`;
}

/** Those of an insight that fails. The calls that it names are left to `removed-apis`. */
export function findingsOf(sighting: WithInsight, input: CheckInput): Found[] {
  if (callsIn(sighting, input).length > 0) return [];
  const whole = findingOf(sighting, input);
  const addons = addonsIn(sighting.insight);
  if (addons.length > 0) return addons.map((addon) => addonFinding(addon, whole, sighting, input));
  if (whole.type === 'api') return [doubted(whole, LOOKS_BACK)];
  const { refreshedAt = '' } = sighting.insight;
  const isSeenSince = factsIn(input.inventory)
    .running(whole.component ?? '')
    .some(({ sighting: { seen } }) => !seen || seen.at > refreshedAt);
  return [isSeenSince && whole.severity === 'blocker' ? doubted(whole, OUTDATED) : whole];
}

function findingOf(sighting: WithInsight, input: CheckInput): Found {
  const { insight } = sighting;
  const { title, status, category, refreshedAt, details } = insight;
  const { type, name, component = null, action = `Clear the EKS insight "${title}"`, fix } = topicOf(insight);
  const hazard = HAZARDS.find(({ id }) => id === name);
  const breaksIn = hazard?.since ?? insight.minor;
  const hop = hopFor(breaksIn ? version(breaksIn).minor : 0, input);
  const result = status === 'error' ? 'an error' : 'a warning';
  const resources = (details?.resources ?? []).flatMap((each) =>
    each.name ? detailEvidence(sighting, each.name, `fails "${title}"`) : [],
  );
  return {
    key: hazard ? `hazard/${hazard.id}` : keyOf(insight),
    entryId: hazard ? entryIdOf(hazard) : null,
    type,
    severity: status === 'error' && category === 'upgrade' && hop !== null ? 'blocker' : 'warning',
    name: name ?? title,
    component,
    breaksIn: breaksIn ?? `1.${input.from.minor}`,
    hop,
    prs: [],
    summary: `EKS reports ${result} for its insight "${title}".`,
    action,
    fix,
    source: INSIGHTS_PAGE,
    evidence:
      resources.length > 0
        ? distinctEvidence(resources)
        : [evidenceOf(sighting, `${result}, as EKS found${onDay(refreshedAt)}`)],
  };
}

/** Where the resources name add-ons, the others are compatible. */
function addonsIn({ details }: Insight): CompatibleAddon[] {
  const { resources = [], addons = [] } = details ?? {};
  const named = new Set(resources.flatMap(({ name = '' }) => /^addon\/(.+)/.exec(name)?.[1] ?? []));
  if (named.size === 0) return addons;
  return Array.from(named, (name) => addons.find((each) => each.name === name) ?? { name });
}

function addonFinding(
  { name, oldest, newest }: CompatibleAddon,
  whole: Found,
  sighting: WithInsight,
  input: CheckInput,
): Found {
  const product = ADDON_PRODUCTS.get(name) ?? name;
  const range = oldest === newest ? `\`${oldest}\`` : `\`${oldest}\` to \`${newest}\``;
  const found: Found = {
    ...whole,
    key: `${whole.key}/${name}`,
    type: 'addon',
    name: product,
    summary: `EKS reports that the installed version of its add-on \`${name}\` is not compatible with ${whole.breaksIn}.`,
    action: `Update the EKS add-on \`${name}\` for ${whole.breaksIn}`,
    fix: oldest ? `EKS lists ${range} as compatible. Install one with \`aws eks update-addon\`.` : whole.fix,
    evidence: [detailEvidence(sighting, `addon/${name}`, `not compatible with ${whole.breaksIn}`)],
  };
  return hasReached(product, oldest, input) ? doubted(found, OUTDATED) : found;
}

function hasReached(product: string, wanted: string | undefined, input: CheckInput): boolean {
  const least = parseVersion(wanted ?? '');
  const running = [
    ...factsIn(input.inventory)
      .running(product)
      .map((each) => each.version),
    ...allInstalls(input).flatMap(
      (each) => (each.addon.id === product && parseVersion(each.version ?? '')) || [],
    ),
  ];
  return !!least && running.length > 0 && running.every((each) => compareVersions(each, least) >= 0);
}

function doubted(found: Found, doubt: string): Found {
  return { ...found, severity: 'warning', summary: `${found.summary} ${doubt}` };
}
