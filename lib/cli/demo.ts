import * as z from 'zod';
import { makeDemo } from '@/lib/demo/demo';
import { paths } from '@/lib/platform/paths';
import { readSettings } from '@/lib/platform/settings';
import { teamName } from '@/lib/teams/schema';
import { runWithDatabase } from './installation';

const optionsSchema = z.object({
  team: teamName,
  format: z.enum(['text', 'json'], '--format takes text or json.'),
});

export function demo(options: unknown): Promise<void> {
  const { team: name, format } = optionsSchema.parse(options);
  const settings = readSettings();
  return runWithDatabase(settings, async () => {
    const made = await makeDemo(name);
    const result = { ...made, url: settings.url + paths.team(made.team) };
    if (format === 'json') return console.log(JSON.stringify(result, null, 2));

    const fields = ['team', 'email', 'password', 'token', 'url'] as const;
    console.log(`Made the team ${name}, with sample clusters and plans.\n`);
    for (const field of fields) console.log(`  ${`${field}:`.padEnd(10)}${result[field]}`);
    console.log(
      '\nStart Pilotage if it is not running, and sign in. The password and token are not shown again.',
    );
  });
}
