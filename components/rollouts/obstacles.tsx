import { Ban, CalendarX, CircleDashed, ListTodo, OctagonX, Route, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTeam } from '@/components/teams/team-context';
import { attemptOrToast } from '@/components/ui/attempt';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Section } from '@/components/ui/page';
import { CodeText } from '@/components/ui/prose';
import { formatDay } from '@/lib/platform/dates';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { namesOf, type ListedTask } from '@/lib/rollouts/listed';
import type { Overview } from '@/lib/rollouts/overview';
import { planRolloutAction } from './actions';
import { useRollout } from './rollout-context';

interface Obstacle {
  icon: LucideIcon;
  isGrave?: boolean;
  /** Plain text, with code between backticks. */
  text: string;
  /** Absent: it is of the whole rollout. */
  clusters?: number[];
  href?: string;
  action?: ReactNode;
}

const FIRST_BLOCKERS = 5;

export function Obstacles({ overview }: { overview: Overview }): ReactNode {
  const { slug } = useTeam();
  const rollout = useRollout();
  const { id, href, target, editable } = rollout;
  const [showsAll, setShowsAll] = useState(false);
  const { blockers, stuck, unplanned, unchecked, undecided, unsupported, gaps } = overview;
  const hidden = showsAll ? 0 : Math.max(0, blockers.length - FIRST_BLOCKERS);
  const review = withQuery(href, { view: 'review' });
  const plan = editable && (
    <Button size="sm" onClick={() => void attemptOrToast(() => planRolloutAction(slug, id))}>
      Plan {unplanned.length > 1 ? 'them' : 'it'}
    </Button>
  );
  const more: Obstacle = {
    ...{ icon: OctagonX, isGrave: true, text: `And ${counted(hidden, 'more blocker')}` },
    action: (
      <Button size="sm" onClick={() => setShowsAll(true)}>
        Show all
      </Button>
    ),
  };
  const all: Obstacle[] = [
    { icon: Route, isGrave: true, text: `No plan goes to ${target}`, clusters: unplanned, action: plan },
    {
      icon: CalendarX,
      isGrave: true,
      text: 'Standard support has ended, or will before the upgrade is due',
      clusters: unsupported,
    },
    ...stuck.map((task) => ({
      ...{ icon: Ban, isGrave: true, text: `${task.title}: ${troubleWith(task)}` },
      clusters: task.variants.flatMap(({ clusters }) => clusters),
      href: withQuery(href, { view: 'checklist', wave: 'all', hop: task.hop, task: task.id }),
    })),
    ...blockers
      .slice(0, blockers.length - hidden)
      .map(({ title, clusters }) => ({ icon: OctagonX, isGrave: true, text: title, clusters, href: review })),
    ...(hidden > 0 ? [more] : []),
    { icon: ListTodo, text: 'The review has undecided lines', clusters: undecided, href: review },
    {
      ...{
        icon: CircleDashed,
        text: 'Not fully checked, so there may be more blockers',
        clusters: unchecked,
      },
      href: withQuery(paths.team(slug), { concern: 'unchecked' }),
    },
    ...gaps.map((text) => ({ icon: CircleDashed, text })),
  ];
  const shown = all.filter(({ clusters }) => clusters?.length !== 0);

  return (
    <Section title="In the way">
      <ul aria-label="In the way" className="card divide-y">
        {shown.length === 0 && (
          <li className="text-muted px-3 py-2.5">
            Nothing. Every line is decided, and the snapshots are fresh and show no blocker.
          </li>
        )}
        {shown.map(({ icon: Icon, isGrave, text, clusters, href: to, action }, index) => (
          <li key={index} className="flex items-start gap-2.5 px-3 py-2">
            <Icon className={isGrave ? 'text-danger mt-0.5' : 'text-warning mt-0.5'} />
            <div className="min-w-0 flex-1 wrap-anywhere">
              {to ? (
                <Link href={to} className="hover:text-accent">
                  <CodeText>{text}</CodeText>
                </Link>
              ) : (
                text
              )}
              {clusters && (
                <p className="text-muted text-xs">
                  {clusters.length > 6 && clusters.length < rollout.clusters.length
                    ? `On ${new Set(clusters).size} clusters: `
                    : 'On '}
                  {namesOf(rollout, clusters, 6)}
                </p>
              )}
            </div>
            {action}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function troubleWith({ variants }: ListedTask): string {
  const blocked = variants.find(({ status }) => status === 'blocked');
  if (blocked) return `blocked${blocked.reason ? ` (${blocked.reason})` : ''}`;
  return `was due ${formatDay(variants.flatMap(({ due }) => due ?? []).sort()[0] ?? '')}`;
}
