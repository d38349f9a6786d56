// The shapes are those of https://docs.aws.amazon.com/eks/latest/APIReference/API_Insight.html
import { at, listAt, textAt, type Fields } from '../values';
import { isFailing, SHAPES, STATUSES } from './model';
import type { Caller, CompatibleAddon, DeprecatedApi, Details, Insight, Resource } from './model';

const CATEGORY_OF = new Map<string, Insight['category']>([
  ['', 'upgrade'],
  ['UPGRADE_READINESS', 'upgrade'],
  ['ROLLBACK_READINESS', 'rollback'],
]);

const API_PATH = /^\/?(?:apis?\/)?((?:[^/]+\/)??v\d\w*)\/(?:namespaces\/([^/]+)\/)?([a-z0-9]+)(?:\/([^/]+))?/;
/** Those of add-ons and node groups have the cluster's name before their own. */
const ARN = /^arn:(?:[^:]*:){4}(\w+)[/:](?:[^/]+\/)?([^/]+)/;

/** What may be kept of an insight, or of its summary in a list. */
export function insightOf(fields: Fields): Insight {
  const category = CATEGORY_OF.get(textAt(fields, 'category').trim().toUpperCase()) ?? 'other';
  const title = titleOf(textAt(fields, 'name'));
  const minor = minorOf(at(fields, 'kubernetesVersion'), title);
  const insight: Insight = {
    title,
    category,
    status: statusOf(fields),
    minor: category === 'upgrade' ? minor : undefined,
    refreshedAt: timeOf(textAt(fields, 'lastRefreshTime')),
  };
  const isDescribed = ['resources', 'categorySpecificSummary', 'recommendation'].some((key) => key in fields);
  return isDescribed && isFailing(insight) ? { ...insight, details: detailsOf(fields, insight) } : insight;
}

function detailsOf(fields: Fields, { refreshedAt }: Insight): Details {
  const summary = at(fields, 'categorySpecificSummary');
  return {
    refreshedAt,
    apis: listAt(summary, 'deprecationDetails').flatMap(apiOf),
    resources: listAt(fields, 'resources')
      .filter((resource) => statusOf(resource) !== 'passing')
      .map(resourceOf)
      .filter(({ name, api }) => name ?? api),
    addons: listAt(summary, 'addonCompatibilityDetails').flatMap(addonOf),
  };
}

function statusOf(value: unknown): Insight['status'] {
  const status = textAt(value, 'insightStatus', 'status').trim().toLowerCase();
  return STATUSES.find((each) => each === status) ?? 'unknown';
}

function apiOf(detail: unknown): DeprecatedApi[] {
  const name = objectAt(textAt(detail, 'usage')).api;
  const callers = listAt(detail, 'clientStats').map(callerOf);
  return name ? [{ name, removedIn: minorOf(at(detail, 'stopServingVersion')), callers }] : [];
}

function callerOf(stats: unknown): Caller {
  const requests = textAt(stats, 'numberOfRequestsLast30Days');
  return {
    agent: kept(/^[\w.:+-]+(\/\w[\w.+-]*)?/.exec(textAt(stats, 'userAgent'))?.[0], SHAPES.name),
    requests: /^\d{1,15}$/.test(requests) ? Number(requests) : undefined,
    lastAt: timeOf(textAt(stats, 'lastRequestTime')),
  };
}

function resourceOf(resource: unknown): Resource {
  const uri = textAt(resource, 'kubernetesResourceUri');
  const object = objectAt(uri);
  if (object.api) return object;
  const inAws = ARN.exec(textAt(resource, 'arn') || uri)?.slice(1);
  return { name: kept(inAws?.join('/') ?? uri, SHAPES.name) };
}

/** EKS writes `null` for the name where a request was for a whole list. */
function objectAt(path: string): Resource {
  const [, version, namespace, type, name = 'null'] = API_PATH.exec(path.slice(0, 1000)) ?? [];
  return {
    api: kept(`${version}/${type}`, SHAPES.api),
    name: name === 'null' ? undefined : kept([type, namespace, name].filter(Boolean).join('/'), SHAPES.name),
  };
}

function addonOf(detail: unknown): CompatibleAddon[] {
  const name = kept(textAt(detail, 'name'), SHAPES.name);
  const versions = listAt(detail, 'compatibleVersions')
    .flatMap((version) => kept(textAt(version), SHAPES.version) ?? [])
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  return name ? [{ name, oldest: versions[0], newest: versions.at(-1) }] : [];
}

function titleOf(name: string): string {
  const plain = name.slice(0, 120).replace(/(arn:\S*|\d{12,}|[^\w.,:()+'-])+/g, ' ');
  return kept(plain.trim(), SHAPES.title) ?? 'Untitled';
}

/** YAML that has lost its quotes gives 1.30 as the number 1.3. */
function minorOf(value: unknown, title = ''): string | undefined {
  const text = typeof value === 'number' ? value.toFixed(2) : textAt(value);
  return /(?<![\d.])1\.\d{1,3}(?!\d)/.exec(text || title)?.[0];
}

/** Version 1 of the AWS command prints seconds since 1970, and version 2 ISO 8601 in the local zone. Some SDKs give milliseconds. */
function timeOf(text: string): string | undefined {
  const epoch = Number(text);
  const time = /^\d{4}-/.test(text) ? Date.parse(text) : epoch < 1e11 ? epoch * 1000 : epoch;
  return time > 0 && time < Date.UTC(3000) ? new Date(time).toISOString() : undefined;
}

function kept(text: string | undefined, shape: RegExp): string | undefined {
  return text !== undefined && shape.test(text) ? text : undefined;
}
