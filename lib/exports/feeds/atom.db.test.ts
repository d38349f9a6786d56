import { SaxesParser } from 'saxes';
import { beforeAll, expect, it } from 'vitest';
import { loadChangelogs, everyPage, storeNotes } from '@/lib/testing/catalog';
import { freshDatabase } from '@/lib/testing/database';
import { loadBuiltIns } from '@/lib/testing/plans';
import { notesFeed } from './atom';

freshDatabase();
beforeAll(async () => (await loadBuiltIns(), await loadChangelogs()), 60_000);

const URL = 'https://pilotage.test';

/** Read by a parser that refuses what is not well formed. A link is kept under its `rel`. */
async function read(query: Record<string, string> = {}) {
  const all: Record<string, string>[] = [];
  const parser = new SaxesParser();
  let open = '';
  parser.on('opentag', ({ name, attributes: { rel, href } }) => {
    if (name === 'feed' || name === 'entry') all.push({});
    if (rel) all.at(-1)![rel] = href!;
    open = name;
  });
  parser.on('text', (text) => void (text.trim() && (all.at(-1)![open] = text)));
  parser.write(await notesFeed(query, URL)).close();
  const [feed, ...entries] = all;
  return { feed: feed!, entries, ids: entries.map(({ id }) => id!.replace('urn:pilotage:entry:', '')) };
}

it('lists what the page does, with what RFC 4287 requires', async () => {
  const query = { from: '1.32.1', to: '1.33', type: 'note' };
  const { feed, entries, ids } = await read(query);
  const listed = await everyPage(String(new URLSearchParams(query)));
  expect(ids.toSorted()).toEqual(listed.map(({ id }) => id).sort());
  expect(feed).toMatchObject({
    title: 'Kubernetes release notes: from 1.32.1, to 1.33, type note',
    name: 'Kubernetes',
    updated: entries[0]!.updated,
    self: `${URL}/notes/feed.atom?from=1.32.1&to=1.33&type=note`,
  });
  for (const [index, { title, content, published, updated, alternate }] of entries.entries()) {
    expect([!!title, !!content, published! <= updated!]).toEqual([true, true, true]);
    expect(alternate).toBe(`${URL}/notes/${ids[index]}`);
  }
});

it("is the same feed whatever the order of its parameters, the page or the team's filters", async () => {
  expect(
    await notesFeed({ to: '1.33', team: 'ours', decision: 'affects', cursor: '1_1_a', from: '1.32' }, URL),
  ).toBe(await notesFeed({ from: '1.32', to: '1.33' }, URL));
});

it('puts what arrives first, even of an old release, and leaves the rest as it was', async () => {
  const before = await read();
  await storeNotes('kubernetes', [['1.20.9', 'A late word on an old release.']]);
  const { feed, entries, ids } = await read();
  expect(ids[0]).toBe('kubernetes-1.20.9-0');
  expect(entries.slice(1)).toEqual(before.entries.slice(0, entries.length - 1));
  expect([feed.id, feed.updated! > before.feed.updated!]).toEqual([before.feed.id, true]);
});

it('holds all of a large sync, unless it is given a limit', async () => {
  await storeNotes(
    'cilium',
    Array.from({ length: 120 }, (_, index) => ['1.17.0', `Change ${index}.`]),
  );
  expect((await read({ product: 'cilium' })).ids).toHaveLength(120);
  expect((await read({ product: 'cilium', limit: '5' })).ids).toHaveLength(5);
});

it("keeps upstream's text and the search as text", async () => {
  await storeNotes('keda', [
    ['2.16.0', 'Odd <script>x</script> ]]> & \u001b \uFFFF [go](javascript:x) `<b>`'],
  ]);
  const { feed, entries } = await read({ product: 'keda', q: 'odd -"</title>\u0007"' });
  expect(feed.title).toBe('KEDA release notes: odd -"</title>"');
  expect(entries[0]!.title).toContain('KEDA 2.16.0: Odd <script>x</script> ]]> &');
  expect(entries[0]!.content!.match(/(?<=<)\w+/g)).toEqual(['p', 'code', 'p']);
});

it('says which releases have no notes, and refuses a filter that the page refuses', async () => {
  expect((await read({ release: '1.19.3' })).feed.subtitle).toContain('no notes for 1.19.3');
  await expect(read({ from: '1.33', to: '1.31' })).rejects.toThrow(/backwards/);
});
