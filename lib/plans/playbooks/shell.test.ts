import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { version } from '@/lib/kubernetes/version';
import { DISTRIBUTION_IDS, type Distribution } from '@/lib/products/distributions';
import type { PlacedStep as Step } from './model';
import { stepsFor } from './steps';

const PLAIN = 'plain-name';
const FROM_VARIABLE = 'name-at-provider';

// The only programs on the PATH. Each writes its name and arguments, and then an empty field, to descriptor 3,
// which is the test's own output even inside a pipeline.
const stubs = mkdtempSync(join(tmpdir(), 'pilotage-playbooks-'));
const STUB = `#!/bin/sh\nprintf '%s\\0' "\${0##*/}" "$@" '' >&3\n`;
for (const name of ['kubectl', 'aws', 'az', 'gcloud'])
  writeFileSync(join(stubs, name), STUB, { mode: 0o755 });
for (const name of ['grep', 'date']) writeFileSync(join(stubs, name), '#!/bin/sh\n', { mode: 0o755 });
writeFileSync(join(stubs, 'xargs'), '#!/bin/sh\nwhile read -r _; do :; done\nshift\n"$@"\n', { mode: 0o755 });
afterAll(() => rmSync(stubs, { recursive: true }));

function steps(distribution: Distribution, cluster: string): Step[] {
  const to = version('1.33.4');
  return ['1.32.1', '1.33.1'].flatMap((from) =>
    stepsFor({ cluster, distribution, from: version(from), to, toPatch: to, firstHop: true }),
  );
}

const commandsOf = (distribution: Distribution, cluster: string): string[] =>
  steps(distribution, cluster).flatMap((step) => step.commands ?? []);

/** Runs the commands that name the cluster, and returns each program's arguments. */
function run(shell: string, distribution: Distribution, cluster: string): string[][] {
  const plain = commandsOf(distribution, PLAIN);
  const commands = commandsOf(distribution, cluster).filter((_, index) => plain[index]?.includes(PLAIN));
  const variables = Array.from(plain.join('\n').matchAll(/\$\{?(\w+)/g), ([, name]) => `${name}=value`);
  const script = [
    `PATH='${stubs}' CLUSTER=${FROM_VARIABLE}`,
    ...variables,
    'set -e',
    'exec 3>&1',
    ...new Set(commands),
  ];
  const output = execFileSync(shell, ['-c', script.join('\n')], { cwd: stubs, encoding: 'utf8' });
  return output
    .split('\0\0')
    .filter(Boolean)
    .map((call) => call.split('\0'));
}

const PIECES = [
  ...' \t\n\'"`\\$!#&;|<>(){}[]*?~=-@é🚢a',
  '$(kubectl)',
  '`kubectl`',
  '$NODE',
  '{to}',
  '{context}',
  '$&',
  "''",
];
const names = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 12 }),
  fc.string({ minLength: 1, maxLength: 120, size: 'max' }),
);

describe.each(['sh', 'bash'])('in %s', (shell) => {
  it.each(DISTRIBUTION_IDS)('any name reaches the programs of %s as one literal argument', (distribution) => {
    const calls = run(shell, distribution, PLAIN);
    expect(calls.flat()).toContain(`--context=${PLAIN}`);
    fc.assert(
      fc.property(names, (name) => {
        const atProvider = /^[-@]/.test(name) ? FROM_VARIABLE : name;
        const expected = calls.map((call) =>
          call.map((word) => word.replace(PLAIN, () => (call[0] === 'kubectl' ? name : atProvider))),
        );
        expect(run(shell, distribution, name)).toEqual(expected);
      }),
      { seed: 5, numRuns: 20, examples: [['--help'], ["it's $(kubectl) `kubectl`"], ['prod eu']] },
    );
  });
});

describe("a cluster's name", () => {
  it('gives EKS the name and region of an ARN', () => {
    const arn = 'arn:aws:eks:eu-west-1:111122223333:cluster/prod';
    const calls = run('sh', 'eks', arn);
    expect(calls).toContainEqual(['kubectl', `--context=${arn}`, 'cluster-info']);
    expect(calls).toContainEqual(['aws', '--region=eu-west-1', 'eks', 'list-addons', '--cluster-name=prod']);
  });

  it('gives GKE the project, location and name of a context', () => {
    expect(commandsOf('gke', 'gke_shop-1_europe-west1-b_prod')).toContain(
      'gcloud container clusters get-upgrade-info prod --project=shop-1 --location=europe-west1-b',
    );
  });

  it.each([
    ['gke', '--flags-file=x'],
    ['aks', '@x'],
    ['eks', 'file://x'],
  ] as const)('is asked for when the tool of %s would misread %s', (distribution, name) => {
    const words = run('sh', distribution, name)
      .filter(([program]) => program !== 'kubectl')
      .flat();
    expect(words.join(' ')).not.toContain(name);
    expect(steps(distribution, name).find((step) => step.key === 'control-plane')?.body).toContain(
      '`$CLUSTER` to ',
    );
  });

  it('is not taken for a variable to explain', () => {
    const bodies = (name: string): string[] => steps('eks', name).map((step) => step.body);
    expect(bodies('a\'s $SUBNET "$NODE"')).toEqual(bodies(PLAIN));
  });
});
