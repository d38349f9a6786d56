import type { Command } from 'commander';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('find what an upgrade would break, from files, with no server')
    .argument('[paths...]', 'files, folders, or - for standard input')
    .option('--to <version>', 'the version to upgrade to, such as 1.34; required')
    .option('--from <version>', 'the current version, if the files do not show it')
    .option(
      '--distribution <name>',
      'kubeadm, eks, gke, aks, k3s, rke2 or generic, if the files do not show it',
    )
    .option('--format <format>', 'text, json, markdown, sarif or junit', 'text')
    .option(
      '--exclude <glob>',
      "leave out a folder's files or subfolders that match; may be repeated",
      (glob: string, earlier: string[] = []) => [...earlier, glob],
    )
    .addHelpText(
      'after',
      '\nExit code: 0 no blocker, 1 an error, 2 blockers, 3 the input could not be fully judged.',
    )
    .action(async (paths, options) => (await import('./check')).check(paths, options));
}
