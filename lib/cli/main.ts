import { Command } from 'commander';
import { messageOf } from '@/lib/platform/errors';
import { version } from '@/package.json';
import { addCheck } from './check/command';

const program = new Command('pilotage').description('Plan Kubernetes upgrades as a team.').version(version);

program
  .command('serve')
  .description('start the web app, with its database and background jobs')
  .option('--dev', 'reload pages as their source changes')
  .addHelpText(
    'after',
    '\nSettings are environment variables, such as PORT and DATABASE_URL. See docs/operations.md.',
  )
  .action(async (options) => (await import('./serve')).serve(options));

program
  .command('sync')
  .description("sync the release notes, support dates and add-ons' ranges now")
  .option(
    '--save-mirror <folder>',
    'also write the synced files to a new folder, for an installation with no network',
  )
  .action(async (options: { saveMirror?: string }) => (await import('./sync')).sync(options.saveMirror));

program
  .command('demo')
  .description('make a team with sample clusters and plans, and print how to sign in to it')
  .option('--team <name>', "the team's name", 'Demo')
  .option('--format <format>', 'text or json', 'text')
  .action(async (options) => (await import('./demo')).demo(options));

addCheck(program);

program
  .command('collect')
  .description('read a live cluster, read-only, into a snapshot')
  .option('--context <name>', 'the kubeconfig context, if not the current one')
  .option('--push', 'send it to Pilotage with the token in PILOTAGE_TOKEN, instead of printing it')
  .option('--cluster <name>', 'the cluster in Pilotage to send it to')
  .option('--create', 'make the cluster if the team lacks it; without --cluster, the context names it')
  .option('--all-contexts', "with --push: send every context's cluster, and make those that the team lacks")
  .option('--schedule <cron>', 'the schedule that this runs on, so that Pilotage notices if it stops')
  .option('--timeout <seconds>', 'give up on a cluster or a credential plugin that is silent for this long')
  .option('--url <address>', "Pilotage's address, if not PILOTAGE_URL")
  .option('--owner-label <key>', "the namespace label that names an owner; --push asks for the team's")
  .action(async (options) => (await import('./collect/collect')).collect(options));

program
  .command('backup')
  .description('write everything to one file, also while Pilotage is running')
  .argument('<file>', 'a new file, or - for standard output')
  .action(async (file) => (await import('./backup')).backup(file));

program
  .command('restore')
  .description('load a backup into an installation that has no accounts yet')
  .argument('<file>', 'a backup, or - for standard input')
  .action(async (file) => (await import('./restore')).restore(file));

const user = program.command('user').description('list accounts, and recover access to one');

user
  .command('list')
  .description('list every account')
  .action(async () => (await import('./user')).list());

user
  .command('reset-link <email>')
  .description('print a one-time link that gets this person back in')
  .action(async (email) => (await import('./user')).resetLink(email));

user
  .command('admin <email>')
  .description('make this person an administrator of the installation')
  .option('--revoke', 'take it away instead')
  .action(async (email, options) => (await import('./user')).admin(email, options));

user
  .command('sign-out <email>')
  .description("end all of this person's sign-ins")
  .action(async (email) => (await import('./user')).signOut(email));

try {
  await program.parseAsync();
} catch (error) {
  const { explain } = await import('@/lib/platform/explain');
  const { code, message } = explain(error);
  console.error(code === 'unexpected' ? messageOf(error) : message);
  process.exit(1);
}
