import type { ReactNode } from 'react';
import { useTeam } from '@/components/teams/team-context';
import { Badge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { Table } from '@/components/ui/table';
import type { MatrixCluster } from '@/lib/plans/matrix';
import { paths } from '@/lib/platform/paths';
import { EndOfLife, StandingBadge, UNKNOWN } from './badges';
import type { Having, MatrixListing, Summary } from './listings';

type Row = MatrixListing['addons'][number];

const EVIDENCE = { current: '', old: ' · old snapshot', none: ' · not checked' };

/** A column for each cluster. */
export function Grid({ addons, columns }: { addons: Row[]; columns: MatrixCluster[] }): ReactNode {
  const { slug } = useTeam();
  const heads = columns.map(({ name, version, evidence }) => (
    <Link key={name} href={`${paths.cluster(slug, name)}#stack`} title={name} className="block">
      <span className="link block max-w-36 truncate text-sm">{name}</span>
      {version + EVIDENCE[evidence]}
    </Link>
  ));
  return (
    <Table label="Add-ons by cluster" columns={['Add-on', ...heads]} stacks>
      {addons.map((row) => (
        <tr key={row.product} className="align-top">
          <Head row={row} className="bg-surface left-0 md:sticky" />
          {columns.map((cluster) => (
            <GridCell key={cluster.name} row={row} cluster={cluster} />
          ))}
        </tr>
      ))}
    </Table>
  );
}

function GridCell({ row, cluster }: { row: Row; cluster: MatrixCluster }): ReactNode {
  const outlooks = row.outlooks.filter(({ names }) => names.includes(cluster.name));
  const isCurrent = cluster.evidence === 'current';
  if (outlooks.length === 0)
    return <td className="text-muted max-md:hidden">{isCurrent ? '–' : 'Unknown'}</td>;
  return (
    <td data-label={cluster.name}>
      <div className="space-y-2">
        {outlooks.map((outlook) => (
          <div
            key={outlook.version}
            className="flex flex-wrap items-start gap-x-1.5 gap-y-0.5 whitespace-nowrap md:flex-col"
          >
            {outlook.version ?? UNKNOWN}
            <StandingBadge {...outlook} isOld={!isCurrent} />
            <EndOfLife end={outlook.endOfLife} isBrief />
          </div>
        ))}
      </div>
    </td>
  );
}

/** A row for each version, with the clusters that have the same move to make. */
export function Versions({
  addons,
  where,
}: {
  addons: Row[];
  where(having: Having, subject: string): ReactNode;
}): ReactNode {
  return (
    <Table
      label="Add-ons by version"
      columns={['Add-on', 'Version', 'Next', 'End of life', 'Clusters']}
      stacks
    >
      {addons.flatMap((row) =>
        row.outlooks.map((outlook, index) => (
          <tr key={`${row.product} ${index}`} className="align-top">
            {index === 0 && <Head row={row} rowSpan={row.outlooks.length} className="max-md:basis-full" />}
            <td>{outlook.version ?? UNKNOWN}</td>
            <td className="whitespace-nowrap">
              <StandingBadge {...outlook} isOld={outlook.old === outlook.names.length + outlook.more} />
              <span className="text-muted">{` for ${outlook.to}`}</span>
            </td>
            <td className="whitespace-nowrap">
              <EndOfLife end={outlook.endOfLife} />
            </td>
            <td className="max-md:basis-full">{where(outlook, row.product)}</td>
          </tr>
        )),
      )}
    </Table>
  );
}

/** A row for each add-on, with numbers of clusters. */
export function Summaries({
  summaries,
  hrefOf,
}: {
  summaries: Summary[];
  hrefOf(product: string): string;
}): ReactNode {
  const versionsOf = (some: Summary['current']): ReactNode =>
    some.map(({ version, count }) => (
      <Counted key={version} count={count}>
        {version ?? UNKNOWN}
      </Counted>
    ));
  return (
    <Table label="Add-ons" columns={['Add-on', 'Versions, and on how many clusters', 'Next']} stacks>
      {summaries.map(({ product, name, current, ended, standings }) => (
        <tr key={product} className="align-top">
          <th scope="row" className="min-w-44 font-medium wrap-anywhere max-md:basis-full">
            <Link className="link" href={hrefOf(product)}>
              {name}
            </Link>
          </th>
          <td className="max-md:basis-full">
            {versionsOf(current)}
            {ended.length > 0 && (
              <div>
                <Badge tone="warning" className="mr-2">
                  End of life
                </Badge>
                {versionsOf(ended)}
              </div>
            )}
          </td>
          <td>
            {standings.map((each, index) => (
              <Counted key={index} count={each.count}>
                <StandingBadge {...each} />
              </Counted>
            ))}
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Counted({ count, children }: { count: number; children: ReactNode }): ReactNode {
  return (
    <span className="mr-4 inline-flex gap-1 py-px whitespace-nowrap">
      {children}
      <span className="text-muted">{`×${count}`}</span>
    </span>
  );
}

function Head({
  row: { name, versions },
  rowSpan,
  className,
}: {
  row: Row;
  rowSpan?: number;
  className: string;
}): ReactNode {
  return (
    <th scope="row" rowSpan={rowSpan} className={`font-medium ${className}`}>
      <span className="mr-1.5 inline-block w-max max-w-36 wrap-anywhere sm:max-w-52">{name}</span>
      {versions.length > 1 && <Badge className="whitespace-nowrap">{`${versions.length} versions`}</Badge>}
    </th>
  );
}
