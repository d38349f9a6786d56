import type { ReactNode } from 'react';
import { useTeam } from '@/components/teams/team-context';
import { Copyable, FoldedScript } from '@/components/ui/copy';
import { Disclosure } from '@/components/ui/disclosure';
import { Link } from '@/components/ui/link';
import { Loading, useLoaded } from '@/components/ui/loaded';
import { CodeText } from '@/components/ui/prose';
import type { DumpCommand } from '@/lib/inventory/snapshot/commands';
import { paths, withQuery } from '@/lib/platform/paths';
import type { Distribution } from '@/lib/products/distributions';

const LONGEST_UNFOLDED = 160;

/** The ways to read a cluster, `collect` first. */
export function SnapshotCommands({ distribution }: { distribution: Distribution }): ReactNode {
  const { slug } = useTeam();
  const query = useLoaded<{ collect: string; commands: DumpCommand[] }>({
    url: withQuery(`${paths.team(slug)}/details`, { of: 'commands', distribution }),
    version: null,
  });
  const list = (areInCollect: boolean): ReactNode =>
    query.data ? (
      <CommandList
        commands={query.data.commands.filter(({ isInCollect }) => !!isInCollect === areInCollect)}
      />
    ) : (
      <Loading query={query} what="the commands" />
    );
  return (
    <div className="space-y-1.5">
      <p className="font-medium">1. Read the cluster.</p>
      <Copyable text={query.data?.collect ?? 'pilotage collect > snapshot.json'} what="the collect command" />
      <p className="text-muted">
        It reads the cluster that kubectl would, changes nothing and asks for no Secrets. In a clone of
        Pilotage, put <code>npx</code> before it.
      </p>
      <div>
        <Disclosure summary="Or use kubectl, without Pilotage">{list(true)}</Disclosure>
        <Disclosure
          summary={`Also add ${distribution === 'eks' ? 'EKS insights, ' : ''}Helm releases and kubelets`}
        >
          {list(false)}
        </Disclosure>
        <Disclosure summary="Or have the cluster send its own">
          <p className="text-muted pb-2 pl-4.5">
            A collector in the cluster keeps it current, so that nobody has to upload.{' '}
            <Link href={`${paths.settings(slug)}#collectors`} className="link">
              Set one up
            </Link>
          </p>
        </Disclosure>
      </div>
    </div>
  );
}

function CommandList({ commands }: { commands: DumpCommand[] }): ReactNode {
  return (
    <ul className="space-y-3 pb-2 pl-4.5">
      {commands.map(({ title, command, shows }) => {
        const Command = command.length > LONGEST_UNFOLDED ? FoldedScript : Copyable;
        return (
          <li key={title} className="space-y-1">
            <p>
              <span className="font-medium">{title}.</span>{' '}
              <span className="text-muted">
                <CodeText>{shows}</CodeText>
              </span>
            </p>
            <Command text={command} what={`the command for ${title}`} />
          </li>
        );
      })}
    </ul>
  );
}
