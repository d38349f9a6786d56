import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Writable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startSignIn } from '@/lib/auth/sign-ins';
import { installBuiltIns } from '@/lib/catalog/built-in/install';
import { makeDemo } from '@/lib/demo/demo';
import { database, databaseUrl } from '@/lib/platform/database/client';
import { migrate } from '@/lib/platform/database/migrate';
import { installationSecret } from '@/lib/platform/secrets';
import { sha256 } from '@/lib/platform/tokens';
import { createLink } from '@/lib/teams/links';
import { TeamScope } from '@/lib/teams/scope';
import { loadChangelogs } from '@/lib/testing/catalog';
import { freshDatabase, newDatabase } from '@/lib/testing/database';
import {
  hasPostgres,
  POSTGRES_VERSIONS,
  query,
  startExternalPostgres,
} from '@/lib/testing/external-postgres';
import { storedData, storedRules } from '@/lib/testing/stored-data';
import { saveBackup, writeBackup } from './backup';
import { checkBackup, restoreBackup } from './restore';
import { ACCESS_TABLES } from './tables';

const MIGRATIONS = 'prisma/migrations';
const NOT_COMPARED = [...ACCESS_TABLES, '_prisma_migrations'];
const AWKWARD = 'tab\t, return\r\n\\.\n\\N \u2028 \u2029 ⚓ 🚢 \\';

const folder = mkdtempSync(path.join(tmpdir(), 'pilotage-backup-'));
const file = path.join(folder, 'taken');
let secrets: string[];

freshDatabase();
beforeAll(async () => {
  await installBuiltIns();
  await loadChangelogs();
  const { token, password } = await makeDemo('Demo');
  await database().$executeRaw`UPDATE "Comment" SET body = body || ${AWKWARD}`;
  const signIn = await startSignIn((await database().user.findFirstOrThrow()).id);
  const [scope] = await TeamScope.allOf(
    (await database().member.findFirstOrThrow({ where: { role: 'owner' } })).userId,
  );
  const link = await createLink(scope!, 'calendar', { name: 'Mine' });
  secrets = [token, password, signIn, sha256(signIn), sha256(link), await installationSecret('cookies')];
  await saveBackup(databaseUrl(), file);
});
afterAll(() => rmSync(folder, { recursive: true }));

async function restore(url: string, from = file, migrations = MIGRATIONS) {
  return restoreBackup(url, await checkBackup(from, migrations));
}

function written(content: string | Buffer) {
  const made = path.join(mkdtempSync(path.join(folder, 'file-')), 'backup');
  writeFileSync(made, content);
  return made;
}

function edited(change: (text: string) => string) {
  return written(gzipSync(change(gunzipSync(readFileSync(file)).toString())));
}

function laterVersion(sql: string) {
  const migrations = mkdtempSync(path.join(folder, 'migrations-'));
  cpSync(MIGRATIONS, migrations, { recursive: true });
  mkdirSync(path.join(migrations, '9999_later'));
  writeFileSync(path.join(migrations, '9999_later/migration.sql'), sql);
  return migrations;
}

describe('a backup', () => {
  test('is private, and holds no key, token or sign-in', () => {
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const text = gunzipSync(readFileSync(file)).toString();
    expect(text).toContain('Demo Owner');
    expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
  });

  test('never replaces a file, and leaves none when it fails', async () => {
    const taken = written('mine');
    await expect(saveBackup(databaseUrl(), taken)).rejects.toThrow('already exists');
    await expect(saveBackup(await newDatabase('template0'), `${taken}2`)).rejects.toThrow('stored nothing');
    expect(readFileSync(taken, 'utf8')).toBe('mine');
    expect(readdirSync(path.dirname(taken))).toEqual(['backup']);
  });

  test('gives a collector its whole time again when it is restored, unless that was quiet', async () => {
    const [source, target] = [await newDatabase(), await newDatabase()];
    await restore(source);
    await query(
      source,
      `INSERT INTO "Sender" ("teamId", "clusterId", key, "lastPushAt", "quietAt")
       SELECT "teamId", id, key, now() - hours * interval '1 hour', now() + (13 - hours) * interval '1 hour'
       FROM (SELECT * FROM "Cluster" LIMIT 1) AS one, (VALUES ('alive', 12), ('quiet', 20)) AS senders (key, hours)`,
    );
    await saveBackup(source, `${file}-collectors`);
    await restore(target, `${file}-collectors`);
    const left = `SELECT round(extract(epoch FROM "quietAt" - now()) / 3600)::int AS hours FROM "Sender" ORDER BY key`;
    expect(await query(target, left)).toEqual([{ hours: 13 }, { hours: -7 }]);
  });

  test('shows one moment, whatever is written meanwhile', async () => {
    const [source, target] = [await newDatabase(), await newDatabase()];
    await restore(source);
    const before = await storedData(source, NOT_COMPARED);
    const chunks: Buffer[] = [];
    const output = new Writable({
      highWaterMark: 1,
      write(chunk, _, done) {
        chunks.push(chunk);
        query(source, `UPDATE "User" SET name = name || '!'`).then(() => done(), done);
      },
    });
    await writeBackup(source, output);
    await restore(target, written(Buffer.concat(chunks)));
    expect(await storedData(target, NOT_COMPARED)).toEqual(before);
  });

  test('covers a table that its code has never heard of', async () => {
    const later = laterVersion(`
      CREATE TABLE "Berth" (id serial PRIMARY KEY, name text, loud text GENERATED ALWAYS AS (upper(name)) STORED)`);
    const [source, target, taken] = [await newDatabase(), await newDatabase(), path.join(folder, 'later')];
    await migrate(source, later);
    await query(source, `INSERT INTO "Berth" (name) VALUES ('north'); CREATE TABLE not_ours (id serial)`);
    await saveBackup(source, taken);
    await expect(restore(target, taken)).rejects.toThrow('Run the newer version');
    await query(source, 'DROP TABLE not_ours');
    expect(await restore(target, taken, later)).toEqual(['not_ours']);
    expect(await storedData(target, NOT_COMPARED)).toEqual(await storedData(source, NOT_COMPARED));
  });
});

describe('restoring', () => {
  test.for(POSTGRES_VERSIONS)(
    'as a mere owner on Postgres %i gives back every row',
    async (major, { skip }) => {
      skip(!hasPostgres(major));
      const postgres = await startExternalPostgres(major);
      onTestFinished(postgres.stop);
      const [url, again] = [await postgres.newDatabase(), path.join(folder, `from-${major}`)];
      await migrate(url, MIGRATIONS);
      const rules = await storedRules(url);
      await restore(url);
      expect(await storedRules(url)).toEqual(rules);

      await saveBackup(url, again);
      const back = await newDatabase('template0');
      await restore(back, again);
      const original = await storedData(databaseUrl(), NOT_COMPARED);
      expect(original.Item!.length).toBeGreaterThan(0);
      expect(await storedData(back, NOT_COMPARED)).toEqual(original);
    },
  );

  test('into a newer version loads first and migrates after', async () => {
    const later = laterVersion(
      `ALTER TABLE "Team" RENAME name TO title; UPDATE "Team" SET title = upper(title)`,
    );
    const url = await newDatabase();
    await restore(url, file, later);
    expect(await query(url, 'SELECT title FROM "Team"')).toEqual([{ title: 'DEMO' }]);
  });

  test("keeps the installation's own keys", async () => {
    const url = await newDatabase();
    await query(url, `INSERT INTO "Secret" VALUES ('cookies', 'its own')`);
    await restore(url);
    expect(await query(url, 'SELECT * FROM "Secret"')).toEqual([{ name: 'cookies', value: 'its own' }]);
  });

  test("refuses to overwrite people's data", async () => {
    const before = await storedData(databaseUrl());
    await expect(restore(databaseUrl())).rejects.toThrow("already holds people's data");
    expect(await storedData(databaseUrl())).toEqual(before);
  });

  test.for<[string, () => string, string]>([
    ['a missing file', () => path.join(folder, 'missing'), "Can't read"],
    ['a folder', () => folder, "Can't read"],
    ['an empty file', () => written(''), 'cut off'],
    ['a text file', () => written('-- PostgreSQL database dump\n'), 'not a backup'],
    ['another gzip file', () => written(gzipSync('hello\n')), 'not a backup'],
    ['half a file', () => written(readFileSync(file).subarray(0, statSync(file).size / 2)), 'cut off'],
    ['a file without its last byte', () => written(readFileSync(file).subarray(0, -1)), 'cut off'],
    ['a file with a changed byte', () => written(readFileSync(file).fill('x', 50_000, 50_002)), 'damaged'],
    ['a file without its last line', () => edited((text) => text.slice(0, -3)), 'cut off'],
    ['a newer format', () => edited((text) => text.replace('backup 1', 'backup 2')), 'newer format'],
    ['an edited migration', () => edited((text) => text.replace('"checksum":"', '$&0')), 'was edited'],
    [
      'a row with a broken key',
      () => edited((text) => text.replace(/^\S+(\tdemo\tDemo\t)/m, 'gone$1')),
      'foreign key',
    ],
  ])('%s is refused and changes nothing', async ([, make, reason]) => {
    const url = await newDatabase();
    await query(url, `INSERT INTO "Release" (version, minor) VALUES ('1.1.1', '1.1')`);
    const before = [await storedData(url), await storedRules(url)];
    await expect(restore(url, make())).rejects.toThrow(reason);
    expect([await storedData(url), await storedRules(url)]).toEqual(before);
  });
});
