import { afterEach, beforeEach, vi } from 'vitest';
import { notifyOfEvent } from '@/lib/activity/notify';
import { sendOwed } from '@/lib/mail/outbox';
import { database } from '@/lib/platform/database/client';
import type { Jobs } from '@/lib/platform/jobs';
import { linkIn, startSmtpServer, type ReceivedMail } from './smtp-server';

/** Gives each test a mail server, and Pilotage its address. */
export function withMailServer() {
  const smtp = {} as Awaited<ReturnType<typeof startSmtpServer>>;
  beforeEach(async () => vi.stubEnv('PILOTAGE_SMTP_URL', Object.assign(smtp, await startSmtpServer()).url));
  afterEach(async () => {
    vi.unstubAllEnvs();
    await smtp.close();
  });
  return smtp;
}

/** Does the queued jobs that fill inboxes and send mail, as if it were `now`. */
export async function runMailJobs(now = new Date()) {
  for (const { teamId, eventId } of await takeJobs('notify', now)) await notifyOfEvent(teamId, eventId);
  for (const { holderId } of await takeJobs('mail', now)) await sendOwed(holderId, now);
}

export function tokenIn(mail: ReceivedMail | undefined, path: string): string {
  return linkIn(mail, path).split('/').at(-1)!;
}

async function takeJobs<Name extends keyof Jobs>(name: Name, now: Date) {
  const jobs = await database().$queryRaw<{ payload: Jobs[Name] }[]>`
    DELETE FROM graphile_worker._private_jobs
    WHERE id IN (SELECT id FROM graphile_worker.jobs WHERE task_identifier = ${name} AND run_at <= greatest(now(), ${now}))
    RETURNING payload`;
  return jobs.map(({ payload }) => payload);
}
