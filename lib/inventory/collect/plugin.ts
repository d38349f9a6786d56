import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import * as z from 'zod';
import { Refusal } from '@/lib/platform/errors';
import { dataOrFile, type Target } from './kubeconfig';
import type { Cluster, Plugin } from './kubeconfig-schema';

const statusSchema = z
  .object({
    token: z.string().nullish(),
    clientCertificateData: z.string().nullish(),
    clientKeyData: z.string().nullish(),
    expirationTimestamp: z.string().nullish(),
  })
  .refine(
    ({ token, clientCertificateData, clientKeyData }) => token || (clientCertificateData && clientKeyData),
  );
export type PluginStatus = z.infer<typeof statusSchema>;

/**
 * Asks an exec plugin for credentials. It gets this process's standard error, where it may show a device code or say
 * why it failed, and the terminal's input if there is one. Where nobody is watching, its lines name their context.
 */
export async function runPlugin(
  plugin: Plugin,
  { context, cluster, timeoutMs }: Target,
): Promise<PluginStatus> {
  const { apiVersion, command = '', args = [], env = [], interactiveMode, installHint } = plugin;
  const refusal = (what: string): Refusal =>
    new Refusal('unauthenticated', `The credential plugin "${command}" ${what}`);
  if (!command) throw refusal('has no command. Check the kubeconfig with `kubectl config view`.');
  const interactive = interactiveMode !== 'Never' && !timeoutMs && isatty(0);
  if (interactiveMode === 'Always' && !interactive)
    throw refusal('needs a terminal. Run this in one, for this context alone.');

  const spec = { interactive, cluster: plugin.provideClusterInfo ? clusterInfo(cluster) : undefined };
  const child = spawn(command, args, {
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', timeoutMs ? 'pipe' : 'inherit'],
    env: {
      ...process.env,
      ...Object.fromEntries(env.map(({ name, value }) => [name, value ?? ''])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec }),
    },
  });
  if (child.stderr)
    createInterface(child.stderr).on('line', (line) => console.error(`${context?.name}: ${line}`));
  // What it prints is a secret, so no message quotes it.
  const output = json(child.stdout as Readable).catch(() => null);
  const deadline = timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined;
  const [code, signal] = await once(child, 'close', { signal: deadline }).catch(
    (error: NodeJS.ErrnoException) => {
      if (deadline?.aborted) {
        child.kill('SIGKILL');
        throw refusal('gave no answer in time. Sign in first, or raise --timeout.');
      }
      throw refusal(
        `could not be run (${error.code}). ${installHint?.trim() || 'Install it, or check PATH.'}`,
      );
    },
  );
  if (code !== 0)
    throw refusal(`failed (${signal ?? `exit code ${code}`}). Any reason that it gave is above.`);

  const credential = z
    .object({ apiVersion: z.literal(apiVersion), status: statusSchema })
    .safeParse(await output);
  if (!credential.success)
    throw refusal(`gave no credentials of ${apiVersion}. Check that \`kubectl version\` works.`);
  return credential.data.status;
}

function clusterInfo(cluster: Cluster): object {
  const { extensions = [], 'certificate-authority': file, ...shared } = cluster;
  return {
    ...shared,
    'certificate-authority-data': dataOrFile(cluster['certificate-authority-data'], file)?.toString('base64'),
    config: extensions.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension ?? null,
  };
}
