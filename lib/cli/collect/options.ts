import { longestPause } from '@/lib/inventory/collect/cron';
import type { Server } from '@/lib/inventory/collect/push';
import { LABEL_KEY } from '@/lib/inventory/snapshot/allowed';
import { Refusal } from '@/lib/platform/errors';

export interface CollectOptions {
  context?: string;
  allContexts?: boolean;
  push?: boolean;
  cluster?: string;
  create?: boolean;
  schedule?: string;
  url?: string;
  ownerLabel?: string;
  timeout?: string;
}

export function checkOptions({
  context,
  allContexts,
  push,
  cluster,
  create,
  ownerLabel,
  timeout,
}: CollectOptions): void {
  const faults: [isFault: unknown, message: string][] = [
    [!push && cluster, '--cluster names where to push. Add --push.'],
    [!push && (allContexts ?? create), '--all-contexts and --create send snapshots to Pilotage. Add --push.'],
    [
      allContexts && (context ?? cluster),
      '--all-contexts reads and names every cluster. Leave out --context and --cluster.',
    ],
    [
      push && !cluster && !create && !allContexts,
      "--push needs --cluster, with the cluster's name in Pilotage, or --create.",
    ],
    [
      ownerLabel !== undefined && !LABEL_KEY.test(ownerLabel),
      "--owner-label takes a label's key, such as team or example.com/owner.",
    ],
    [
      timeout !== undefined && !/^[1-9]\d{0,4}$/.test(timeout),
      '--timeout takes a number of seconds, such as 60.',
    ],
  ];
  const fault = faults.find(([isFault]) => isFault);
  if (fault) throw new Refusal('invalid', fault[1]);
}

export function serverFrom({ url = process.env.PILOTAGE_URL, schedule }: CollectOptions): Server {
  const token = process.env.PILOTAGE_TOKEN?.trim();
  if (!url || !/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Refusal(
      'invalid',
      'Give the server with --url or PILOTAGE_URL, such as https://pilotage.example.com.',
    );
  }
  if (!token) throw new Refusal('invalid', "Set PILOTAGE_TOKEN to an API token from your team's settings.");
  // No reason to hold a snapshot back, as a scheduler may know forms that cron doesn't.
  const everyMinutes = schedule === undefined ? undefined : longestPause(schedule);
  if (schedule !== undefined && !everyMinutes)
    console.error('--schedule is left out: it takes five fields of cron, such as "0 6 * * 1-5".');
  return { url, token, everyMinutes };
}
