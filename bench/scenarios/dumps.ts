import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { largeDump } from '../../lib/testing/clusters/large-dump';
import { realClusters } from '../../lib/testing/mirror';
import { percentile, type Figure } from '../figure';
import { COMMAND } from '../installation';
import type { Scenario } from '../scenario';
import { teamOf } from '../team';

const MB = 1024 * 1024;
const REAL_DUMP = path.join(realClusters, 'kubeadm-1.31/all.yaml');

export const dumps: Scenario = {
  name: 'Cluster dumps',
  async run(installation) {
    const figures = [checking('100 kB of generated YAML', largeDump(100_000, 'yaml'))];
    if (existsSync(REAL_DUMP)) figures.push(checking('a real 100 kB dump', readFileSync(REAL_DUMP)));
    const { api } = await teamOf(installation, 1);
    const health = `${await installation.serve()}/api/health`;

    for (const [size, format, target] of [
      [10, 'json', null],
      [50, 'json', 10],
      [10, 'yaml', null],
      [50, 'yaml', 30],
    ] as const) {
      const name = `${size}-${format}`;
      await api('POST', '/clusters', { name, version: '1.31.4', distribution: 'kubeadm' });
      const body = largeDump(size * MB, format);
      const started = performance.now();
      let seconds = 0;
      const upload = api('POST', `/clusters/${name}/snapshots`, body).finally(
        () => (seconds = (performance.now() - started) / 1000),
      );
      const waits: number[] = [];
      let peak = 0;
      while (!seconds) {
        const asked = performance.now();
        await (await fetch(health)).arrayBuffer();
        waits.push(performance.now() - asked);
        peak = Math.max(peak, (await installation.probe()).mb);
        await sleep(100);
      }
      await upload;
      figures.push({
        name: `uploading ${size} MB of ${format.toUpperCase()}`,
        value: seconds,
        unit: 's',
        target,
      });
      if (target === null) continue;
      figures.push(
        { name: "  the server's memory at most", value: peak, unit: 'MB', target: 1024 },
        {
          name: '  the longest that another request waited',
          value: Math.max(...waits),
          unit: 'ms',
          target: null,
        },
      );
    }
    return figures;
  },
};

function checking(what: string, input: string | Uint8Array): Figure {
  const runs = Array.from({ length: 9 }, () => {
    const started = performance.now();
    const { status, stderr } = spawnSync(
      process.execPath,
      [COMMAND, 'check', '--from', '1.31', '--to', '1.34', '-'],
      { input },
    );
    if (status === 1) throw new Error(String(stderr));
    return (performance.now() - started) / 1000;
  });
  return { name: `pilotage check on ${what}, median`, value: percentile(runs, 50), unit: 's', target: 0.5 };
}
