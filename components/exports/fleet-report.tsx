import type { ReactNode } from 'react';
import { Table } from '@/components/ui/table';
import { supportOn } from '@/lib/catalog/releases/support';
import type { ExportedCluster } from '@/lib/exports/model';
import { fleetSections } from '@/lib/exports/outline';
import {
  clusterPhrase,
  hopTitle,
  progressPhrase,
  snapshotPhrase,
  supportPhrase,
} from '@/lib/exports/sentences';
import { dayOf } from '@/lib/platform/dates';
import { Points } from './points';
import { Chapter, Report, type ReportProps } from './report';

export function FleetReport({ document, back }: ReportProps): ReactNode {
  const { clusters, exportedAt } = document;
  const count = (test: (cluster: ExportedCluster) => unknown): number => clusters.filter(test).length;
  const figures = {
    Clusters: clusters.length,
    'Past standard support': count(({ support }) =>
      ['ended', 'extended'].includes(supportOn(support, dayOf(exportedAt)).state),
    ),
    'With blockers': count(({ snapshot }) => snapshot?.blockers),
    'No snapshot': count(({ snapshot }) => !snapshot),
    'No plan': count(({ plan }) => !plan),
  };
  return (
    <Report document={document} back={back}>
      <Chapter title="Summary">
        <dl className="flex flex-wrap gap-x-10 gap-y-2">
          {Object.entries(figures).map(([label, figure]) => (
            <div key={label}>
              <dt className="text-muted text-xs">{label}</dt>
              <dd className="text-xl font-semibold">{figure}</dd>
            </div>
          ))}
        </dl>
        {clusters.length === 0 ? (
          <p>There is no cluster to show. Go back to the fleet to add one, or to change the filter.</p>
        ) : (
          <Table
            className="max-sm:stacked"
            label="Clusters"
            columns={['Cluster', 'Support', 'Findings', 'Plan', 'Owner']}
          >
            {clusters.map((cluster) => (
              <ClusterRow key={cluster.id} cluster={cluster} now={exportedAt} />
            ))}
          </Table>
        )}
      </Chapter>
      {fleetSections(document).map(({ title, points }) => (
        <Chapter key={title} title={`${title} (${points.length})`}>
          <Points points={points} />
        </Chapter>
      ))}
    </Report>
  );
}

function ClusterRow({ cluster, now }: { cluster: ExportedCluster; now: Date }): ReactNode {
  const { name, support, snapshot, plan, owner } = cluster;
  return (
    <tr className="align-top text-xs max-sm:*:w-full">
      <th scope="row" className="min-w-36 font-normal wrap-anywhere">
        <p className="font-semibold">{name}</p>
        <p className="text-muted">{clusterPhrase(cluster)}</p>
      </th>
      <td className="first-letter:uppercase">{supportPhrase(support, now)}</td>
      <td className={snapshot?.blockers ? 'text-danger' : undefined}>{snapshotPhrase(cluster)}</td>
      <td className="whitespace-nowrap">
        {plan ? hopTitle(plan) : 'No plan'}
        {plan && <p className="text-muted">{progressPhrase(plan.progress)}</p>}
      </td>
      <td className="min-w-24 wrap-anywhere">{owner ?? '–'}</td>
    </tr>
  );
}
