import pLimit from 'p-limit';
import { messageOf } from '@/lib/platform/errors';
import { memoize } from '@/lib/platform/memoize';
import { MOST_NAMES } from '../schema';
import type { Snapshot } from '../snapshot/model';
import { connect } from './api';
import { collectSnapshot, identify } from './collect';
import { serverOf, targetOf, type Context } from './kubeconfig';
import { namesFor } from './names';
import { pushSnapshot, type Receipt, type Server } from './push';

const AT_ONCE = 6;

type Pushed = Pick<Snapshot, 'version' | 'gaps'> & { receipt: Receipt; by: Context };

/** A context of a cluster that another has pushed has that one's result, which is `by` it. */
export type Outcome = { context: Context } & (Pushed | { failure: string });

interface Options {
  server: Server;
  ownerLabel: string | null;
  timeoutMs: number;
  onOutcome(outcome: Outcome): void;
}

/** Collects and pushes each context's cluster, a few at a time. Whatever goes wrong with one is only its outcome. */
export function pushContexts(
  contexts: Context[],
  { server, ownerLabel, timeoutMs, onOutcome }: Options,
): Promise<Outcome[]> {
  const [asking, limit] = [pLimit(AT_ONCE), pLimit(AT_ONCE)];
  const once = <T>(work: (context: Context) => T): typeof work =>
    memoize((context) => String(contexts.indexOf(context)), work);
  const getOf = once((context) => connect({ ...targetOf(context), timeoutMs }));
  const uidOf = once((context) => asking(() => identify(getOf(context))));
  const pushed = new Map<string | Context, Promise<Pushed | undefined>>();

  const push = once(async (context): Promise<Pushed> => {
    // A server's contexts wait for each other, so that the first names the cluster, and not the fastest.
    const address = serverOf(context)?.href;
    const siblings = contexts.filter((other) => serverOf(other)?.href === address);
    const uids = await Promise.all(siblings.map((other) => uidOf(other).catch(() => undefined)));
    const uid = await uidOf(context);
    // Behind a gateway, one address can be many clusters.
    const [witness] = new Set(uids.filter(Boolean)).size === 1 ? siblings.filter((_, at) => uids[at]) : [];
    if (!uid && witness) return push(witness);

    const earlier = pushed.get(uid ?? context) ?? Promise.resolve(undefined);
    const result = earlier.then(async (twin) => {
      if (twin?.gaps.length === 0) return twin;
      // This context may be allowed to read more.
      const snapshot = await collectSnapshot(getOf(context), { ownerLabel });
      const { version, gaps } = snapshot;
      if (twin && twin.gaps.length <= gaps.length) return twin;
      const twins = uid ? siblings.filter((_, at) => uids[at] === uid) : [context];
      const all = new Set(twins.flatMap((each) => namesFor(each, uid, contexts)));
      const names = [...all].slice(0, MOST_NAMES) as [string, ...string[]];
      const receipt = await pushSnapshot({ ...snapshot, uid }, { ...server, names, create: true });
      return { receipt, version, gaps, by: context };
    });
    pushed.set(
      uid ?? context,
      result.catch(() => earlier),
    );
    return result;
  });

  return Promise.all(
    contexts.map(async (context) => {
      const result = await limit(push, context).catch((error) => ({ failure: messageOf(error) }));
      const outcome = { context, ...result };
      onOutcome(outcome);
      return outcome;
    }),
  );
}
