import { clsx } from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { CodeText } from '@/components/ui/prose';
import { Table } from '@/components/ui/table';
import type { ExportedCluster, ExportedHop } from '@/lib/exports/model';
import { checklistOf, gapsOf, reviewOf } from '@/lib/exports/outline';
import {
  factsOf,
  HOP_STATES,
  hopPhrase,
  hopTitle,
  leftOutSentence,
  progressPhrase,
  signOffSentence,
} from '@/lib/exports/sentences';
import { isToDo } from '@/lib/plans/progress';
import { listed } from '@/lib/platform/wording';
import { Comments, Points, PointSection } from './points';
import { Chapter, Report, type ReportProps } from './report';

export function PlanReport({ document, back }: ReportProps): ReactNode {
  return (
    <Report document={document} back={back}>
      {document.clusters.map((cluster) => (
        <Fragment key={cluster.id}>
          <Summary cluster={cluster} now={document.exportedAt} />
          {cluster.plan?.hops.map((hop) => (
            <Hop key={hopTitle(hop)} hop={hop} />
          ))}
          {cluster.plan?.dropped.map((hop) => (
            <Chapter key={hop.to} title={`Dropped hop to ${hop.to}`}>
              <Points points={checklistOf(hop).flatMap(({ points }) => points)} />
            </Chapter>
          ))}
        </Fragment>
      ))}
    </Report>
  );
}

/** What a change board reads first: where it stands, what is in the way, and what nobody knows. */
function Summary({ cluster, now }: { cluster: ExportedCluster; now: Date }): ReactNode {
  const { hops = [], comments = [] } = cluster.plan ?? {};
  // A blocker that a sign-off passed over is listed under the hop that it blocks now.
  const blocked = hops.filter((hop) => isToDo(hop) && hop.blockers > 0);
  return (
    <>
      <Chapter title="Summary">
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-1">
          {factsOf(cluster, now).map(([label, value]) => (
            <Fragment key={label}>
              <dt className="text-muted">{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </dl>
        <Table
          className="max-sm:stacked"
          label="Hops"
          columns={['Hop', 'State', 'Checklist', 'Open blockers', 'Undecided']}
        >
          {hops.map((hop) => (
            <tr key={hopTitle(hop)} className="whitespace-nowrap">
              <th scope="row" className="font-medium max-sm:w-full">
                {hopTitle(hop)}
              </th>
              <td className="max-sm:w-1/2">{HOP_STATES[hop.state]}</td>
              <td className="max-sm:w-2/5">{progressPhrase(hop.progress)}</td>
              <td className={clsx('max-sm:min-w-1/2', hop.blockers > 0 && 'text-danger font-semibold')}>
                <span className="sm:hidden">Open blockers: </span>
                {cluster.snapshot || hop.blockers > 0 ? hop.blockers : 'Not checked'}
                {hop.unconfirmed > 0 && `, and ${hop.unconfirmed} unconfirmed`}
              </td>
              <td>
                <span className="sm:hidden">Undecided: </span>
                {hop.review.undecided} of {hop.review.total}
              </td>
            </tr>
          ))}
        </Table>
        {hops.map((hop) => (
          <SignOff key={hopTitle(hop)} hop={hop} />
        ))}
      </Chapter>
      {blocked.map(({ to, findings }) => (
        <Chapter key={to} title={`Blocking the hop to ${to}`}>
          <ul className="list-disc space-y-1 pl-4">
            {findings
              .filter(({ state, severity }) => state === 'open' && severity === 'blocker')
              .map(({ id, summary }) => (
                <li key={id}>
                  <CodeText>{summary}</CodeText>
                </li>
              ))}
          </ul>
        </Chapter>
      ))}
      {cluster.notChecked.length > 0 && (
        <Chapter title="Not checked">
          <Points points={gapsOf(cluster)} />
        </Chapter>
      )}
      {cluster.checked.length > 0 && (
        <p className="text-muted text-xs">Checked: {listed(cluster.checked, Infinity)}.</p>
      )}
      {comments.length > 0 && (
        <Chapter title="Comments on the plan">
          <Comments comments={comments} />
        </Chapter>
      )}
    </>
  );
}

function Hop({ hop }: { hop: ExportedHop }): ReactNode {
  const leftOut = leftOutSentence(hop);
  return (
    <Chapter title={`Hop ${hopTitle(hop)}`} newPage>
      <p>{hopPhrase(hop)}</p>
      <SignOff hop={hop} />
      {[...checklistOf(hop), ...reviewOf(hop)].map((section) => (
        <PointSection key={section.title} {...section} />
      ))}
      {leftOut && <p className="text-muted break-before-avoid text-xs">{leftOut}</p>}
    </Chapter>
  );
}

function SignOff({ hop }: { hop: ExportedHop }): ReactNode {
  const sentence = signOffSentence(hop);
  return (
    sentence && <Notice tone={hop.signOff && !hop.signOff.despite ? 'success' : 'warning'}>{sentence}</Notice>
  );
}
