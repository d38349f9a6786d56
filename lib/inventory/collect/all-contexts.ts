import pLimit from 'p-limit';
import { messageOf } from '@/lib/platform/errors';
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
  const identified = new Map<string | undefined, Promise<unknown>>();
  const pushed = new Map<string, Promise<Pushed | undefined>>();

  async function push(context: Context): Promise<Pushed> {
    const get = connect({ ...targetOf(context), timeoutMs });
    const asked = identify(get);
    // Of one server's contexts the first names the cluster, and not the fastest.
    const address = serverOf(context)?.href;
    const inOrder = Promise.allSettled([identified.get(address), asked]);
    identified.set(address, inOrder);
    const uid = await inOrder.then(() => asked);

    const earlier = pushed.get(uid) ?? Promise.resolve(undefined);
    const result = earlier.then(async (twin) => {
      if (twin?.gaps.length === 0) return twin;
      // This context may be allowed to read more.
      const snapshot = await collectSnapshot(get, { ownerLabel });
      const { version, gaps } = snapshot;
      if (twin && twin.gaps.length <= gaps.length) return twin;
      const names = namesFor(context, uid, contexts);
      const receipt = await pushSnapshot({ ...snapshot, uid }, { ...server, names, create: true });
      return { receipt, version, gaps, by: context };
    });
    pushed.set(
      uid,
      result.catch(() => earlier),
    );
    return result;
  }

  const limit = pLimit(AT_ONCE);
  return Promise.all(
    contexts.map(async (context) => {
      const result = await limit(push, context).catch((error) => ({ failure: messageOf(error) }));
      const outcome = { context, ...result };
      onOutcome(outcome);
      return outcome;
    }),
  );
}
