import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram, hasProgram } from '@/lib/testing/programs';

// Two files under deploy/ are made of others. After a change, `npx vitest run -u` on this file writes them again.

const CHART = path.resolve('deploy/helm/pilotage-collector');
const REQUIRED = 'image.repository=registry.example.com/pilotage,url=https://pilotage.example.com';

const HEADER = `# The collector without Helm, as its chart writes it. It needs collect-role.yaml, and a Secret with the token: see
# docs/collector.md. Set the image, the cluster's name and Pilotage's address, and give each cluster a minute of its own.
`;

function cronJobOf(cluster: string): string {
  const args = ['template', 'pilotage-collect', CHART, '-n=pilotage', '--show-only=templates/cronjob.yaml'];
  return execFileSync(findProgram('helm')!, [...args, `--set=${REQUIRED},cluster=${cluster}`], {
    encoding: 'utf8',
  });
}

it('gives the chart the shipped role', () =>
  expect(readFileSync('deploy/collect-role.yaml', 'utf8')).toMatchFileSnapshot(`${CHART}/collect-role.yaml`));

describe.skipIf(!hasProgram('helm'))("the collector's chart", () => {
  it('writes the plain manifest', () =>
    expect(cronJobOf('my-cluster').replace(/^---\n# Source: .*\n/, HEADER)).toMatchFileSnapshot(
      path.resolve('deploy/collector.yaml'),
    ));

  it('gives clusters with alike names different times', () => {
    const schedules = ['prod-1', 'prod-2', 'prod-3', '42'].map(
      (cluster) => /&schedule "([1-5]?\d [0-5]-23\/6 \* \* \*)"/.exec(cronJobOf(cluster))![1],
    );
    expect(new Set(schedules).size).toBe(4);
  });
});
