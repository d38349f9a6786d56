import { beforeAll, expect, it } from 'vitest';
import { createToken } from '@/lib/teams/tokens';
import { clientOf, readUploadsInPlace } from '@/lib/testing/api';
import { live } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import { loadBuiltIns, newCluster } from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { dispatch } from './dispatch';

freshDatabase();
readUploadsInPlace();
beforeAll(loadBuiltIns, 60_000);

const DUMP = JSON.stringify(live('v1', 'Namespace/shop'));

it("tells a token when to retry, with its body unread, while its earlier uploads hold up nobody else's", async () => {
  const team = await newTeam();
  await newCluster(team);
  const token = await createToken(team, { name: 'Collectors', access: 'push-only' });

  /** Its body comes when `finish` is called. */
  function push() {
    let [onRead, finish] = [() => {}, () => {}];
    const isRead = new Promise<true>((resolve) => (onRead = () => resolve(true)));
    const body = new ReadableStream(
      {
        start(stream) {
          finish = () => (stream.enqueue(Buffer.from(DUMP)), stream.close());
        },
        pull: () => onRead(),
      },
      { highWaterMark: 0 },
    );
    const headers = { authorization: `Bearer ${token}`, 'content-length': String(90 * 1024 * 1024) };
    const init = { method: 'POST', headers, body, duplex: 'half' };
    const reply = dispatch(new Request('http://127.0.0.1/api/v1/clusters/prod/snapshots', init));
    return { finish, reply, isRead: Promise.race([isRead, reply.then(() => false)]) };
  }

  const waiting = [push(), push(), push()];
  expect(await Promise.all(waiting.map(({ isRead }) => isRead))).toEqual([true, true, true]);
  const refused = push();
  const { status, headers } = await refused.reply;
  expect([status, await refused.isRead]).toEqual([429, false]);
  expect(headers.get('retry-after')).toMatch(/^[1-5]\d$/);
  expect((await (await clientOf(team))('POST /clusters/prod/snapshots', DUMP)).status).toBe(201);

  for (const { finish } of waiting) finish();
  for (const { reply } of waiting) expect((await reply).status).toBe(201);
  const again = push();
  again.finish();
  expect((await again.reply).status).toBe(201);
});
