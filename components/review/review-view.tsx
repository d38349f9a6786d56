'use client';

import { ListChecks } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useChanges } from '@/components/activity/watched';
import { NotCheckedNotice } from '@/components/findings/not-checked';
import { usePlan } from '@/components/plans/plan-context';
import { useTeam } from '@/components/teams/team-context';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { unpack, type Packed } from '@/components/ui/packed';
import type { NotChecked } from '@/lib/checks/model';
import type { Details } from '@/lib/plans/view/details';
import type { ListedLine } from '@/lib/plans/view/listed';
import { paths, withQuery } from '@/lib/platform/paths';
import type { LeftOutReason } from '@/lib/review/model';
import { LeftOutMenu } from './left-out-menu';
import { arranged } from './lines';
import { reviewedIn } from './of-plan';
import { Review } from './review';
import { ReviewedContext } from './reviewed';
import { withChanges } from '@/lib/activity/live/with-changes';

interface Props {
  hopIds: string[];
  /** The one hop that the address names, if it names one. */
  chosen: string | undefined;
  /** The reason whose lines are shown in place of the short list. */
  leftOut: LeftOutReason | undefined;
  lines: Packed<ListedLine[]>;
  /** Of a few lines, by id. */
  details: Packed<Record<string, Details>>;
  gaps: Packed<NotChecked[]>;
}

export function ReviewView({ hopIds, leftOut: shownReason, ...packed }: Props): ReactNode {
  const { slug } = useTeam();
  const plan = usePlan();
  const { cluster, href, editable } = plan;
  const hops = plan.hops.filter(({ id }) => hopIds.includes(id));
  const chosen = hops.find(({ id }) => id === packed.chosen);
  const name = chosen?.name;
  const closed = plan.status === 'open' && hops.findLast((hop) => hop.closedAt);

  const changes = useChanges('rows');
  const stored = useMemo(() => unpack(packed.lines), [packed.lines]);
  const lines = arranged(
    withChanges(stored, changes, (rows) => rows.lines),
    hops,
    shownReason,
  );
  // Those that came with the page are of no use once their line has changed.
  const details = useMemo(() => {
    const isAsDrawn = (id: string): boolean =>
      !changes?.[stored.find((line) => line.id === id && line.finding)?.subject ?? ''];
    return Object.fromEntries(Object.entries(unpack(packed.details)).filter(([id]) => isAsDrawn(id)));
  }, [packed.details, stored, changes]);

  const hrefWith = (query: Record<string, string | undefined>): string =>
    withQuery(href, { view: 'review', hop: name, ...query });
  const allNotes = withQuery('/notes', {
    team: slug,
    from: hops[0]?.from,
    to: hops.at(-1)?.to,
    attention: 'routine',
  });

  return (
    <div className="space-y-2">
      {closed && (
        <Notice tone={closed.signOff ? 'success' : undefined}>
          The hop to {closed.to} {closed.signOff ? 'is signed off' : 'was upgraded outside the plan'}, and
          stays as it stood.{' '}
          <Link className="link" href={withQuery(href, { view: 'review' })}>
            Show what is still to do
          </Link>
        </Notice>
      )}
      <NotCheckedNotice gaps={unpack(packed.gaps)}>
        <Link className="link" href={paths.cluster(slug, cluster.name)}>
          Add a snapshot
        </Link>
      </NotCheckedNotice>
      <div className="flex flex-wrap gap-1 pt-1">
        <nav aria-label="Hops" className="contents">
          {[undefined, ...(plan.hops.length > 1 ? plan.hops : [])].map((hop) => {
            const isShown = hop === chosen && !shownReason;
            return (
              <ButtonLink
                key={hop?.id ?? ''}
                size="sm"
                scroll={false}
                variant={isShown ? 'secondary' : 'quiet'}
                aria-current={isShown ? 'page' : undefined}
                href={hrefWith({ hop: hop?.name })}
              >
                {hop ? `To ${hop.to}` : 'The short list'}
              </ButtonLink>
            );
          })}
        </nav>
        <LeftOutMenu
          hops={hops}
          shown={shownReason}
          hrefOf={(reason) => hrefWith({ 'left-out': reason })}
          routineHref={allNotes}
        />
      </div>
      {lines.length > 0 ? (
        <ReviewedContext value={reviewedIn(plan)}>
          <Review
            key={`${chosen?.id} ${shownReason}`}
            lines={lines}
            details={details}
            editable={editable}
            next={withQuery(href, { view: 'checklist', hop: name })}
          />
        </ReviewedContext>
      ) : (
        <EmptyState
          icon={ListChecks}
          title="Nothing here to decide on"
          action={
            <ButtonLink variant="primary" href={withQuery(href, { view: 'checklist' })}>
              Go to the checklist
            </ButtonLink>
          }
        >
          That says nothing about what was not checked.
        </EmptyState>
      )}
    </div>
  );
}
