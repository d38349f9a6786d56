import type { ReactNode } from 'react';
import { ProgressBar } from '@/components/ui/progress';
import { CodeText } from '@/components/ui/prose';
import { Table } from '@/components/ui/table';
import type { Summary } from '@/lib/exports/summary/summary';
import { Chapter, Report, type ReportProps } from './report';

const COLUMNS = {
  waves: ['Wave', 'Clusters', 'State', 'Dates', 'Checklists'],
  environments: ['Environment', 'Clusters', 'Plans', 'First end of support', 'Checklists'],
  versions: [
    'Version',
    'Clusters',
    'Standard until',
    'Extended until',
    'Extended support costs',
    'Until its wave',
  ],
};

/** Every row is one line in print, so that it is one page whatever things are called. */
export function SummaryReport({ document, back }: ReportProps<Summary>): ReactNode {
  const { subject, figures, groups, versions, risks, assumptions } = document;
  const hasUntil = versions.some(({ until }) => until);
  if (versions.length === 0)
    return (
      <Report document={document} back={back}>
        <p>There is no cluster to show.</p>
      </Report>
    );
  return (
    <Report document={document} back={back} className="one-page">
      <dl className="flex flex-wrap justify-between gap-x-5 gap-y-2">
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="text-lg font-semibold">{figure}</dd>
          </div>
        ))}
      </dl>
      <Chapter title="Progress">
        <Figures
          label="Progress"
          columns={subject === 'fleet' ? COLUMNS.environments : COLUMNS.waves}
          rows={groups.map(({ name, clusters, state, dates, progress: { settled, total } }) => [
            name,
            clusters,
            state,
            dates,
            total > 0 ? (
              <span key="progress" className="flex items-center gap-2">
                <ProgressBar label={`Done in ${name}`} value={settled} max={total} className="w-14" />
                {Math.floor((100 * settled) / total)}%
              </span>
            ) : (
              '–'
            ),
          ])}
        />
      </Chapter>
      <Chapter title="Versions, support and cost">
        <Figures
          label="Versions"
          columns={hasUntil ? COLUMNS.versions : COLUMNS.versions.slice(0, -1)}
          rows={versions.map(({ name, clusters, isPast, endsOn, extendedEndsOn, now, until }) => [
            name,
            clusters,
            <span key="end" className={isPast ? 'text-danger' : undefined}>
              {endsOn}
            </span>,
            extendedEndsOn,
            now,
            until ?? '–',
          ])}
        />
        <p className="text-muted text-xs">{assumptions}</p>
      </Chapter>
      <Chapter title="Risks">
        <ul className="space-y-1">
          {risks.length === 0 && <li>None found in what was checked.</li>}
          {risks.map(({ text, detail }) => (
            <li key={text} className="print:truncate">
              <span className="font-medium">{text}.</span>{' '}
              <span className="text-muted text-xs">
                <CodeText>{detail}</CodeText>
              </span>
            </li>
          ))}
        </ul>
      </Chapter>
    </Report>
  );
}

function Figures({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: string[];
  rows: ReactNode[][];
}): ReactNode {
  return (
    <Table {...{ label, columns }} className="not-print:max-md:stacked">
      {rows.map(([name, ...cells], row) => (
        <tr key={row}>
          <th scope="row" className="max-w-40 truncate font-medium not-print:max-md:max-w-full">
            {name}
          </th>
          {columns.slice(1).map((column, index) => (
            <td key={column} data-label={column}>
              {cells[index]}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
