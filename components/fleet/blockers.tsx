import type { ReactNode } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { Link } from '@/components/ui/link';
import { Name } from '@/components/ui/name';
import { CodeText } from '@/components/ui/prose';
import { Table } from '@/components/ui/table';
import { headlineOf } from '@/lib/catalog/entries/headline';
import type { FleetBlocker } from '@/lib/findings/across-fleet';
import type { Cluster } from '@/lib/inventory/queries';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';

interface Props {
  blockers: FleetBlocker[];
  /** Those that have one. */
  clusters: Cluster[];
  team: string;
}

/** As many as a wide screen shows side by side. */
const MOST_COLUMNS = 16;
const MOST_UNFOLDED = 4;

/** Which open blocker touches which clusters: a matrix where that fits, and otherwise a list. */
export function Blockers(props: Props): ReactNode {
  if (props.clusters.length > MOST_COLUMNS) return <List {...props} />;
  return (
    <>
      <div className="max-md:hidden [&_thead_th]:align-bottom">
        <Matrix {...props} />
      </div>
      <div className="md:hidden">
        <List {...props} />
      </div>
    </>
  );
}

function Matrix({ blockers, clusters, team }: Props): ReactNode {
  const heads = clusters.map(({ id, name }) => (
    <Link
      key={id}
      href={paths.cluster(team, name)}
      className="hover:text-ink mx-auto block max-h-32 min-w-6 rotate-180 leading-6 [writing-mode:vertical-rl]"
    >
      <Name>{name}</Name>
    </Link>
  ));
  return (
    <Table label="Blockers by cluster" columns={['Blocker', 'Clusters', ...heads]}>
      {blockers.map((blocker) => (
        <tr key={blocker.key}>
          <th scope="row" className="bg-surface sticky left-0 w-full min-w-96 font-normal wrap-anywhere">
            <Title blocker={blocker} team={team} />
          </th>
          <td className="text-center tabular-nums">{Object.keys(blocker.hops).length}</td>
          {clusters.map(({ id }) => (
            <td
              key={id}
              className="not-empty:bg-danger-soft text-danger border-l px-1.5! text-center text-xs font-medium"
            >
              {id in blocker.hops && hopOf(blocker, id)}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function List({ blockers, clusters, team }: Props): ReactNode {
  return (
    <ul aria-label="Blockers" className="card divide-y">
      {blockers.map((blocker) => {
        const touched = clusters.filter(({ id }) => id in blocker.hops);
        const links = (
          <ul className="flex flex-wrap gap-1.5">
            {touched.map(({ id, name }) => (
              <li key={id} className="max-w-72 min-w-0">
                {/* There can be thousands, and a plain link is no client component. */}
                <a
                  href={paths.cluster(team, name)}
                  className="bg-sunken hover:text-accent flex gap-1.5 rounded px-1.5 text-xs/6 *:min-w-0"
                >
                  <Name>{name}</Name>
                  <span className="text-danger shrink-0 font-medium">{hopOf(blocker, id)}</span>
                </a>
              </li>
            ))}
          </ul>
        );
        return (
          <li key={blocker.key} className="space-y-1.5 px-3 py-2.5">
            <p className="wrap-anywhere">
              <Title blocker={blocker} team={team} />
            </p>
            {touched.length <= MOST_UNFOLDED ? (
              links
            ) : (
              <Disclosure summary={counted(touched.length, 'cluster')}>{links}</Disclosure>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Title({ blocker: { summary, entryId }, team }: { blocker: FleetBlocker; team: string }): ReactNode {
  const title = <CodeText>{headlineOf({ title: null, text: summary })}</CodeText>;
  if (!entryId) return title;
  return (
    <Link href={withQuery(paths.entry(entryId), { team })} className="hover:text-accent">
      {title}
    </Link>
  );
}

function hopOf({ hops }: FleetBlocker, clusterId: string): string {
  return hops[clusterId] ?? 'later';
}
