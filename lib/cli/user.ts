import { accountIdOf, listAccounts, setAdministrator } from '@/lib/auth/people';
import { issueResetLink, RESET_HOURS } from '@/lib/auth/reset-links';
import { endSignIns } from '@/lib/auth/sign-ins';
import { readSettings } from '@/lib/platform/settings';
import { aligned } from './aligned';
import { runWithDatabase } from './installation';

export function list(): Promise<void> {
  return runWithDatabase(readSettings(), async () => {
    const accounts = await listAccounts();
    if (accounts.length === 0)
      return console.log('There are no accounts. `pilotage serve` prints a set-up link.');
    const rows = accounts.map(({ email, name, admin, hasPassword, hasProvider, teams }) => [
      email,
      name,
      admin ? 'yes' : 'no',
      [hasPassword && 'password', hasProvider && 'oidc'].filter(Boolean).join(',') || '-',
      teams.join(',') || '-',
    ]);
    console.log(aligned([['EMAIL', 'NAME', 'ADMIN', 'SIGN-IN', 'TEAMS'], ...rows]));
  });
}

export function resetLink(email: string): Promise<void> {
  const settings = readSettings();
  return runWithDatabase(settings, async () => {
    const token = await issueResetLink(await accountIdOf(email), null);
    console.error(`This link lets ${email} in once, within ${RESET_HOURS} hours:`);
    console.log(`${settings.url}/reset/${token}`);
  });
}

export function admin(email: string, { revoke = false }: { revoke?: boolean }): Promise<void> {
  return runWithDatabase(readSettings(), async () => {
    await setAdministrator({ userId: await accountIdOf(email), admin: !revoke });
    console.log(`${email} is ${revoke ? 'not ' : ''}an administrator.`);
  });
}

export function signOut(email: string): Promise<void> {
  return runWithDatabase(readSettings(), async () => {
    await endSignIns(await accountIdOf(email));
    console.log(`${email} is signed out everywhere.`);
  });
}
