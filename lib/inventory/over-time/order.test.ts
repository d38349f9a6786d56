import { describe, expect, it } from 'vitest';
import { factsOf, list, live, objectsOf, read } from '@/lib/testing/clusters/inputs';
import { cronJob, written, day, steps, sum, unconfirmed } from '@/lib/testing/clusters/over-time';
import { flowSchema } from '@/lib/testing/plans';
import type { Snapshot } from '../snapshot/model';
import { readSnapshot } from '../snapshot/read';

const manifest = (apiVersion: string, name = 'x'): object => ({
  apiVersion,
  kind: 'CronJob',
  metadata: { name },
});

describe('the order of dumps', () => {
  const at = (resourceVersion: number, name: string): object =>
    cronJob(name, { resourceVersion: String(resourceVersion) });
  const dump = (...objects: object[]): Snapshot => read(list(...objects), 'all.yaml', true);
  const on = (collected: number, snapshot: Snapshot): Snapshot => ({
    ...snapshot,
    collectedAt: day(collected).toISOString(),
  });
  const showing = (version: string, snapshot: Snapshot): Snapshot => ({ ...snapshot, version });
  const effects = (...snapshots: Snapshot[]) =>
    steps(...snapshots)
      .map(({ effect }) => effect)
      .slice(1);

  it('is by collection time, else by resource version, else by arrival', () => {
    expect(effects(on(0, dump(at(10, 'a'))), on(-1, dump(at(20, 'a'))), on(1, dump(at(5, 'a'))))).toEqual([
      'older',
      'counts',
    ]);
    expect(effects(dump(at(20, 'a')), dump(at(10, 'a')), dump(at(20, 'a')), dump(at(30, 'b')))).toEqual([
      'older',
      'counts',
      'counts',
    ]);
    expect(effects(dump(cronJob('a')), dump(cronJob('b')))).toEqual(['counts']);
  });

  it('leaves everything as it was for an older one', () => {
    const [first, second] = steps(dump(at(20, 'a')), dump(at(10, 'a'), at(5, 'deleted')));
    expect(second!.inventory).toEqual(first!.inventory);
  });

  it('takes no part of a dump for older than another part', () => {
    const nodes = read(live('v1', 'Node/a', { metadata: { resourceVersion: '900' } }), 'nodes.yaml', true);
    const jobs = read(at(30, 'a'), 'jobs.yaml', true);
    expect(effects(nodes, jobs, nodes, jobs, read(at(20, 'b'), 'b.yaml'))).toEqual([
      'counts',
      'counts',
      'counts',
      'older',
    ]);
    expect(effects(read(at(30, 'a')), read(at(20, 'b')))).toEqual(['counts']);
  });

  it("can't tell a deletion of the newest object from an older dump, and so proves nothing by it", () => {
    const broken = {
      ...flowSchema('lists'),
      metadata: { ...(flowSchema('lists') as { metadata: object }).metadata, resourceVersion: '20' },
    };
    const other = live('flowcontrol.apiserver.k8s.io/v1', 'FlowSchema/other', {
      metadata: { resourceVersion: '10' },
    });
    expect(unconfirmed(sum(dump(other, broken), dump(other)))).toEqual(['FlowSchema/lists']);
    expect(effects(dump(other), dump(other, broken), dump(other))).toEqual(['counts', 'older']);
    expect(effects(dump(other, broken), on(2, dump(other)), dump(other, broken))).toEqual([
      'counts',
      'older',
    ]);
  });

  it('makes history of a lower version, unless it is provably newer', () => {
    const first = showing('1.32.3', dump(at(10, 'a')));
    expect(effects(first, read('Server Version: v1.31.4'), showing('1.32.1', dump(at(10, 'a'))))).toEqual([
      'lower-version',
      'lower-version',
    ]);
    expect(effects(first, showing('1.31.4', dump(at(11, 'a'))))).toEqual(['went-back']);
    expect(effects(first, on(2, read('Server Version: v1.31.4')))).toEqual(['went-back']);
  });

  it('holds for each object, so that an old file beside a new one changes nothing', () => {
    const job = (resourceVersion: string, more = {}) => cronJob('a', { resourceVersion, ...more });
    const fresh = live('v1', 'Node/a', { metadata: { resourceVersion: '600' } });
    const [broken, clean] = [written, { managedFields: [{ manager: 'helm', apiVersion: 'batch/v1' }] }];
    const apis = (...snapshots: Snapshot[]) => factsOf(sum(...snapshots), 'api');
    expect(apis(dump(job('300', broken)), dump(job('200', clean), fresh))).toEqual(['batch/v1beta1/CronJob']);
    expect(apis(dump(job('300', clean)), dump(job('200', broken), fresh))).toEqual(['batch/v1/CronJob']);
    expect(apis(dump(job('300', broken)), on(-60, dump(job('200', clean), fresh)))).toEqual([
      'batch/v1beta1/CronJob',
    ]);
    expect(apis(dump(job('300', broken)), on(2, dump(job('200', clean))))).toEqual(['batch/v1/CronJob']);
  });

  it("holds for nodes' files, scrapes and manifests, by collection time", () => {
    const flags = (args: string) =>
      readSnapshot([{ name: 'kubeadm-flags.env', bytes: Buffer.from(`KUBELET_KUBEADM_ARGS="${args}"`) }], {
        node: 'a',
      });
    const scrape = read('apiserver_request_total{code="200"} 1\n', 'metrics.txt');
    for (const [today, old] of [
      [flags('--a'), flags('--b')],
      [scrape, scrape],
      [read(manifest('batch/v1beta1')), read(manifest('batch/v1'))],
    ] as const) {
      expect([effects(today, on(-60, old)), effects(today, on(2, old))]).toEqual([['older'], ['counts']]);
    }
    const helm = (name: string) => read(manifest('batch/v1beta1', name), 'all.yaml', true);
    expect(objectsOf(sum(helm('new'), on(-60, helm('old'))))).toContain('CronJob/new');
  });

  it('is not held up by a clock that runs ahead', () => {
    expect(effects(on(400, dump(at(10, 'a'))), on(2, dump(at(11, 'a'))))).toEqual(['counts']);
  });
});
