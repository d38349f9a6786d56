import { connect } from '@/lib/inventory/collect/api';
import { collectSnapshot } from '@/lib/inventory/collect/collect';
import { allContexts, describeTarget, findTarget } from '@/lib/inventory/collect/kubeconfig';
import { namesFor } from '@/lib/inventory/collect/names';
import { pushSnapshot, teamsOwnerLabel, type Server } from '@/lib/inventory/collect/push';
import { Refusal } from '@/lib/platform/errors';
import { counted } from '@/lib/platform/wording';
import { collectAll } from './all-contexts';
import { checkOptions, serverFrom, type CollectOptions } from './options';

/** Prints a live cluster's snapshot, or sends it to the server. What could not be read goes to standard error. */
export async function collect(options: CollectOptions): Promise<void> {
  checkOptions(options);
  const server = options.push ? serverFrom(options) : null;
  const timeoutMs = options.timeout ? Number(options.timeout) * 1000 : undefined;
  if (server && options.allContexts)
    return collectAll(allContexts(), { server, timeoutMs, ownerLabel: await labelToKeep(options, server) });

  const target = findTarget(options.context);
  const get = connect({ ...target, timeoutMs });
  const ownerLabel = await labelToKeep(options, server);
  console.error(`Reading ${describeTarget(target)}`);
  const snapshot = await collectSnapshot(get, { ownerLabel });
  for (const { reason } of snapshot.gaps) console.error(`Not checked: ${reason}`);
  if (!server) return console.log(JSON.stringify(snapshot));

  function names(): [string, ...string[]] {
    if (options.cluster) return [options.cluster];
    if (!target.context)
      throw new Refusal('invalid', 'A pod has no context to name its cluster by. Add --cluster.');
    return namesFor(target.context, snapshot.uid, allContexts());
  }
  const to = { ...server, names: names(), create: options.create };
  const { cluster, created, verdict, findings, url } = await pushSnapshot(snapshot, to);
  if (created) console.error(`Added the cluster ${cluster}.`);
  else if (options.cluster && cluster !== options.cluster)
    console.error(`Pilotage knows this cluster as ${cluster}.`);
  console.log(
    findings
      ? `${cluster}: ${verdict ?? 'no verdict'}, ${counted(findings.length, 'finding')}. ${url}`
      : `${cluster}: pushed.`,
  );
}

/** The server keeps only the team's label, so no other is sent to it. */
async function labelToKeep({ ownerLabel }: CollectOptions, server: Server | null): Promise<string | null> {
  const teams = server ? await teamsOwnerLabel(server) : undefined;
  if (teams === undefined) return ownerLabel ?? null;
  if (ownerLabel && ownerLabel !== teams)
    console.error(`--owner-label is left out: the team's settings name ${teams ?? 'no label'}.`);
  return teams;
}
