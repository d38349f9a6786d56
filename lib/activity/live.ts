import { listen } from '@/lib/platform/database/listen';
import type { EventKind } from '@/lib/platform/events';
import type { TeamScope } from '@/lib/teams/scope';
import { pulseOf } from './inbox';

/** What a browser is told. It holds ids only: the browser then asks for the page again, as whoever it is by then. */
export interface News {
  /** `pulse` says where the team's events stand, after connecting or after any gap. */
  kind: EventKind | 'inbox' | 'pulse';
  id?: number;
  actorId?: string | null;
  entryId?: string | null;
  clusterId?: string | null;
  planId?: string | null;
  userId?: string;
}

/** Often enough for proxies, which drop a silent connection. */
const HEARTBEAT_MS = 20_000;

/** For a sign-in that expires. Signing out and being removed are announced, and end a stream at once. */
const ACCESS_CHECK_MS = 300_000;

/** A reader this far behind is gone. If it isn't, it reconnects and catches up. */
const MOST_UNREAD_MESSAGES = 2000;

/** A team's news as server-sent events, for as long as `stillAllowed` holds. */
export function newsStream(
  scope: TeamScope,
  stillAllowed: () => Promise<boolean>,
): ReadableStream<Uint8Array> {
  let stop = (): void => undefined;
  return new ReadableStream({
    async start(controller) {
      let isOpen = true;
      const end = (): void => {
        if (isOpen) controller.close();
        stop();
      };
      const write = (chunk: string): void => {
        if ((controller.desiredSize ?? 0) < -MOST_UNREAD_MESSAGES) end();
        if (isOpen) controller.enqueue(Buffer.from(chunk));
      };
      const send = (news: News): void => write(`data: ${JSON.stringify(news)}\n\n`);
      const checkAccess = (): void => void stillAllowed().then((allowed) => allowed || end(), end);

      const timers = [setInterval(write, HEARTBEAT_MS, ':\n\n'), setInterval(checkAccess, ACCESS_CHECK_MS)];
      const subscription = listen({
        onEnd: end,
        onMessage(message) {
          const { teamId, ...news } = message as unknown as News & { teamId?: string };
          if (!teamId) return news.userId === scope.userId ? checkAccess() : undefined;
          if (teamId !== scope.teamId || (news.kind === 'inbox' && news.userId !== scope.userId)) return;
          if (news.kind === 'member.removed') checkAccess();
          send(news);
        },
      });
      stop = () => {
        isOpen = false;
        timers.forEach(clearInterval);
        subscription.stop();
      };

      // Asked once listening has begun, so that nothing falls between the two.
      await subscription.ready
        .then(() => pulseOf(scope))
        .then(({ lastEventId }) => {
          write('retry: 1000\n\n');
          send({ kind: 'pulse', id: lastEventId });
        }, end);
    },
    cancel: () => stop(),
  });
}
