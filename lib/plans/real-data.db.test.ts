import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inspect } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { uploadSnapshot } from '@/lib/background/upload';
import { version } from '@/lib/kubernetes/version';
import { database } from '@/lib/platform/database/client';
import { log } from '@/lib/platform/log';
import { CANARY, filesIn } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import { hasRealMirror, realClusters } from '@/lib/testing/mirror';
import { itemsOf, loadBuiltIns, newPlan, teamRows } from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';

interface Expected {
  version: string;
  testedAgainst: string[];
  breaks: { name: string; component: string; object: string; lastWorksIn: string; breaksIn: string }[];
}

const minor = (text: string) => version(text).minor;

describe.skipIf(!hasRealMirror)('real dumps, uploaded', { timeout: 180_000 }, () => {
  freshDatabase();
  const { level } = log;
  let folder: string;

  beforeAll(async () => {
    folder = mkdtempSync(path.join(tmpdir(), 'pilotage-reader-'));
    symlinkSync(path.resolve('node_modules'), path.join(folder, 'node_modules'));
    symlinkSync(path.resolve('package.json'), path.join(folder, 'package.json'));
    await build({
      entryPoints: ['lib/inventory/read-worker.ts'],
      outdir: folder,
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
    });
    vi.stubEnv('PILOTAGE_DIST', folder);
    log.level = 'trace';
    await loadBuiltIns();
  });
  afterAll(() => {
    log.level = level;
    rmSync(folder, { recursive: true });
  });

  it.each(['legacy-1.24', 'kubeadm-1.29', 'kubeadm-1.31'])(
    '%s has each break as a blocker of its hop, and its secrets in no table, log or error',
    async (name) => {
      const expected: Expected = JSON.parse(
        readFileSync(path.join(realClusters, name, 'expected.json'), 'utf8'),
      );
      const files = filesIn(path.join(realClusters, name)).filter(
        (file) => !/^(expected|kubent|commands)\./.test(file.name),
      );
      const team = await newTeam();
      const { view } = await newPlan(team, expected.testedAgainst.at(-1), { version: expected.version });
      const logged = vi.spyOn(process.stderr, 'write');
      const upload = (...all: File[]) => uploadSnapshot(team, 'prod', { files: async () => all }, {});

      const outcome = await upload(...files.map(({ name, bytes }) => new File([Buffer.from(bytes)], name)));
      const plan = await view();
      const blockers = plan.hops.flatMap((hop) =>
        itemsOf(hop, 'finding').flatMap(({ finding }) =>
          finding?.severity === 'blocker' ? [{ ...finding, at: minor(hop.to) }] : [],
        ),
      );
      const missed = expected.breaks.filter(
        ({ name, component, object, lastWorksIn, breaksIn }) =>
          !blockers.some(
            (one) =>
              one.name === name &&
              one.component === component &&
              one.evidence.some((evidence) => evidence.object === object) &&
              one.at > minor(lastWorksIn) &&
              one.at <= minor(breaksIn),
          ),
      );
      expect(expected.breaks.length).toBeGreaterThan(10);
      expect(missed).toEqual([]);

      const broken = new File([`{"kind": "Secret", "stringData": {"a": ${CANARY}"`], 'cut.json');
      const refusal = await upload(broken).catch((error: unknown) => error);
      expect(refusal).toMatchObject({ code: 'invalid' });
      const jobs = await database().$queryRaw`SELECT payload FROM graphile_worker._private_jobs`;
      const traces = JSON.stringify([
        await teamRows(),
        jobs,
        outcome,
        plan,
        inspect(refusal),
        logged.mock.calls,
      ]);
      expect(files.some(({ bytes }) => Buffer.from(bytes).includes(CANARY))).toBe(true);
      for (const secret of [CANARY, Buffer.from(CANARY).toString('base64')])
        expect(traces.includes(secret)).toBe(false);
    },
  );
});
