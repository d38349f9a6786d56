import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { checkBackup, restoreBackup } from '@/lib/backup/restore';
import { database } from '@/lib/platform/database/client';
import { queueJob } from '@/lib/platform/jobs';
import { readSettings } from '@/lib/platform/settings';
import { listed } from '@/lib/platform/wording';
import { migrationsFolder, runWithDatabase, unlessStopped, withPostgres } from './installation';

export async function restore(given: string): Promise<void> {
  const settings = readSettings();
  const file = given === '-' ? await unlessStopped(spoolInput()) : given;
  const backup = await unlessStopped(checkBackup(file, migrationsFolder));

  await withPostgres(settings, { serving: false }, async (url) => {
    const leftOut = await unlessStopped(restoreBackup(url, backup));
    const { takenAt, version } = backup.manifest;
    console.log(
      `Restored the backup that Pilotage ${version} took at ${takenAt}. Everyone signs in again, and any destinations are paused.`,
    );
    if (settings.mail) console.log('No address is mailed until it is confirmed again.');
    if (leftOut.length > 0) console.log(`Left out ${listed(leftOut)}, which Pilotage did not make.`);
    // What a start would do, for a server that is running already.
    await runWithDatabase({ ...settings, databaseUrl: url }, async () => {
      await queueJob(database(), 'sync', {});
      await queueJob(database(), 'reconcile-plans', { teamId: null });
    });
  });
}

/** A backup is read twice: to check it, and to load it. */
async function spoolInput(): Promise<string> {
  const folder = mkdtempSync(path.join(tmpdir(), 'pilotage-restore-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const file = path.join(folder, 'backup');
  await pipeline(process.stdin, createWriteStream(file, { mode: 0o600 }));
  return file;
}
