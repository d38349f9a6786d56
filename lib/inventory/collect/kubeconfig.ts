import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import { loadAll } from 'js-yaml';
import { decodeText } from '@/lib/platform/decode';
import { Refusal } from '@/lib/platform/errors';
import { parseProxy, proxyFor } from '@/lib/platform/proxy';
import { kubeconfigSchema, type Cluster, type Kubeconfig, type User } from './kubeconfig-schema';

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** A kubeconfig's context, with the cluster and the user that it names. */
export interface Context {
  name: string;
  /** What the kubeconfig calls the cluster. */
  clusterKey: string;
  cluster: Cluster;
  user: User;
}

/** The cluster to read, and as whom. */
export interface Target {
  /** Null for the service account of the pod. */
  context: Context | null;
  server: URL;
  proxy: URL | null;
  cluster: Cluster;
  user: User;
  /** Nobody is watching: a cluster or a plugin that is silent for this long is given up, and no plugin gets the terminal. */
  timeoutMs?: number;
}

/** Finds the cluster as kubectl does: by KUBECONFIG, `~/.kube/config`, or the service account of the pod. */
export function findTarget(chosen?: string, serviceAccount = SERVICE_ACCOUNT): Target {
  const files = loadFiles();
  const name = chosen || files.map((file) => file['current-context']).find(Boolean);
  if (!name) return inPod(serviceAccount);

  const context = files.flatMap((file) => file.contexts).find((each) => each.name === name);
  if (!context) {
    throw new Refusal(
      'not-found',
      `The kubeconfig has no context "${name}". See \`kubectl config get-contexts\`.`,
    );
  }
  return targetOf(resolved(context, files));
}

/**
 * Every file's contexts. Installers give all their kubeconfigs the same names, of which kubectl sees only the first, so here
 * a context's own file comes first.
 */
export function allContexts(): Context[] {
  const files = loadFiles();
  return files.flatMap((file) => file.contexts.map((context) => resolved(context, [file, ...files])));
}

/** The first file to give a name wins. */
function resolved({ name, context }: Kubeconfig['contexts'][number], files: Kubeconfig[]): Context {
  const cluster = files.flatMap((file) => file.clusters).find((each) => each.name === context.cluster);
  const user = files.flatMap((file) => file.users).find((each) => each.name === context.user);
  return { name, clusterKey: context.cluster ?? '', cluster: cluster?.cluster ?? {}, user: user?.user ?? {} };
}

/** For people: which cluster this is, and the way to it. It holds no password. */
export function describeTarget({ context, server, proxy }: Target): string {
  const who = context === null ? "this pod's cluster" : `context ${context.name}`;
  const way = proxy ? `, through ${proxy.protocol}//${proxy.host}` : '';
  return `${who} at ${server.origin}${server.pathname.replace(/\/$/, '')}${way}`;
}

/** What a kubeconfig gives either in place or in a file that it names. */
export function dataOrFile(data: string | undefined, file: string | undefined): Buffer | undefined {
  if (data) return Buffer.from(data, 'base64');
  return file ? readNamed(file) : undefined;
}

export function readNamed(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Refusal('invalid', `${file} could not be read (${code}). Check the kubeconfig's paths.`);
  }
}

/** Missing ones are passed over. */
function loadFiles(): Kubeconfig[] {
  return (process.env.KUBECONFIG || path.join(homedir(), '.kube', 'config'))
    .split(path.delimiter)
    .filter((file) => existsSync(file))
    .map((file) => loadFile(path.resolve(file)));
}

function loadFile(file: string): Kubeconfig {
  const text = decodeText(readNamed(file));
  try {
    // With `json`, a key given twice has its last value, as it has for kubectl.
    return withPathsFrom(path.dirname(file), kubeconfigSchema.parse(loadAll(text, { json: true })[0] ?? {}));
  } catch {
    // The parser's message would quote the file, keys and tokens included.
    throw new Refusal('invalid', `${file} is not a valid kubeconfig. Check it with \`kubectl config view\`.`);
  }
}

function withPathsFrom(folder: string, config: Kubeconfig): Kubeconfig {
  for (const { cluster } of config.clusters)
    cluster['certificate-authority'] &&= path.resolve(folder, cluster['certificate-authority']);
  for (const { user } of config.users) {
    for (const field of ['client-certificate', 'client-key', 'tokenFile'] as const)
      user[field] &&= path.resolve(folder, user[field]);
    // A bare name is looked up in PATH.
    if (user.exec?.command?.includes(path.sep)) user.exec.command = path.resolve(folder, user.exec.command);
  }
  return config;
}

function inPod(folder: string): Target {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  const tokenFile = path.join(folder, 'token');
  if (!host || !port || !existsSync(tokenFile)) {
    throw new Refusal('invalid', 'No context is current. Set KUBECONFIG, or choose one with --context.');
  }
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const cluster = { server, 'certificate-authority': path.join(folder, 'ca.crt') };
  return {
    context: null,
    server: new URL(server),
    proxy: proxyFor(new URL(server)),
    cluster,
    user: { tokenFile },
  };
}

export function serverOf({ cluster: { server = '' } }: Context): URL | null {
  return URL.parse(server.includes('://') ? server : `http://${server}`);
}

export function targetOf(context: Context): Target {
  const { name, cluster, user } = context;
  const server = serverOf(context);
  if (!server || !/^https?:$/.test(server.protocol)) {
    throw new Refusal(
      'invalid',
      `The context "${name}" has no server. Check it with \`kubectl config view\`, or choose another with --context.`,
    );
  }
  const proxy = cluster['proxy-url'] ? parseProxy(cluster['proxy-url'], 'proxy-url') : proxyFor(server);
  // Like kubectl, this sends no credentials in the clear.
  return { context, server, proxy, cluster, user: server.protocol === 'https:' ? user : {} };
}
