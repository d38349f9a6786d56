import { isIP } from 'node:net';
import { hostOf } from '@/lib/platform/proxy';
import { sha256 } from '@/lib/platform/tokens';
import { CONTEXT_NAMES } from '@/lib/products/products';
import { clusterName } from '../schema';
import { serverOf, type Context } from './kubeconfig';

/** How providers' tools name a context. */
const FORMS = [
  ...CONTEXT_NAMES,
  /@(?<name>[^.@]+)\.(?<region>[^.]+)\.eksctl\.io$/,
  /^connectgateway_(?<project>[^_]+)_(?<location>[^_]+)_(?<name>[^_]+)$/,
];

/** `oc login` writes namespace/host:port/user, with dashes for the host's dots. */
const OPENSHIFT = /^[^/]*\/(?<host>[^/]+):\d+\/./;

/** What installers call every cluster. */
const STOCK = /^(kubernetes|cluster\.local|default|local|admin|)$/;

/** Leaves room for the start of a UID. */
const LONGEST = 100;

/**
 * The names that a context's cluster could have in Pilotage, the best first. One that would also suit a context of another
 * server is left out, so that it means neither. The context's own name comes last, to find a cluster that was added under it.
 */
export function namesFor(context: Context, uid: string | null, all: Context[]): [string, ...string[]] {
  const others = all.filter((other) => serverOf(other)?.href !== serverOf(context)?.href);
  const shared = new Set(others.flatMap((other) => [...suggestedBy(other), other.name]));
  // What someone has called a context stands against what is only made of another's name.
  if (!others.some(({ name }) => name === context.name)) shared.delete(context.name);
  const isOwn = (name: string): boolean =>
    !shared.has(name) && !name.includes(',') && clusterName.safeParse(name).success;
  const suggested = suggestedBy(context);
  const unique = `${suggested[0]}-${(uid ?? sha256(String(serverOf(context)))).slice(0, 8)}`;
  const own = STOCK.test(context.name) ? [] : [context.name].filter(isOwn);
  const [best = unique, ...rest] = new Set([...suggested.filter(isOwn), unique, ...own]);
  return [best, ...rest];
}

function suggestedBy(context: Context): string[] {
  return partsOf(context).map((parts) =>
    parts
      .filter(Boolean)
      .join('-')
      .replace(/[\p{C},]/gu, '-')
      .slice(0, LONGEST),
  );
}

/** The parts of each name that a context suggests, the shortest name first. */
function partsOf(context: Context): (string | undefined)[][] {
  const form = FORMS.map((each) => each.exec(context.name)?.groups).find(Boolean);
  if (form) {
    const { name, location, project, region = location, account = project } = form;
    return [[name], [name, region], [name, account], [name, region, account]];
  }
  const server = serverOf(context);
  const host = server ? hostOf(server) : '';
  const domain = isIP(host) || !host.includes('.') ? '' : host.replace(/^api\./, '');
  const dashed = OPENSHIFT.exec(context.name)?.groups?.host;
  if (dashed)
    return domain && host.startsWith('api.')
      ? [[domain.split('.')[0]], [domain]]
      : [[dashed.replace(/^api-/, '')]];

  const name = withoutUser(context);
  const address = domain
    ? [[name, domain]]
    : [
        [name, host],
        [name, host, server?.port],
      ];
  if (!STOCK.test(name)) return [[name], ...address];
  return domain ? [[domain]] : address;
}

/** kubeadm, Talos and Cluster API write user@cluster, and `az aks get-credentials --admin` cluster-admin. */
function withoutUser({ name, clusterKey }: Context): string {
  if (clusterKey && (name === `${clusterKey}-admin` || name.endsWith(`@${clusterKey}`))) return clusterKey;
  return name.replace(/^[^@]*admin@/, '');
}
