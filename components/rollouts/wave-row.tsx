import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { nameOf } from '@/components/teams/person';
import { useTeam } from '@/components/teams/team-context';
import { attemptOrToast } from '@/components/ui/attempt';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { InputField } from '@/components/ui/inputs';
import { Link } from '@/components/ui/link';
import { dayOf, formatDay } from '@/lib/platform/dates';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import type { ListedCluster, ListedRollout } from '@/lib/rollouts/listed';
import type { SupportEnd } from '@/lib/rollouts/overview';
import type { WaveSchedule } from '@/lib/rollouts/schedule';
import { soakEnd } from '@/lib/rollouts/waves';
import { startEarlyAction } from './actions';
import { WaveBadge } from './badges';
import { useRollout } from './rollout-context';
import { WaveTimeline, type Axis } from './timeline';

type ListedWave = ListedRollout['waves'][number];

interface Props {
  place: number;
  schedule: WaveSchedule | undefined;
  ends: SupportEnd[];
  axis: Axis;
}

export function WaveRow({ place, ...timeline }: Props): ReactNode {
  const { slug, person } = useTeam();
  const rollout = useRollout();
  const [isOpen, setOpen] = useState(false);
  const wave = rollout.waves[place] as ListedWave;
  const { id, name, state, early, takenBack } = wave;
  const clusters = rollout.clusters.filter((cluster) => cluster.wave === place);
  const arrived = clusters.filter((cluster) => cluster.state === 'arrived').length;
  const daysLate = timeline.schedule?.daysLate ?? 0;
  const takeBack = (): void =>
    void attemptOrToast(() => startEarlyAction(slug, { rolloutId: rollout.id, waveId: id, reason: null }));
  return (
    <li aria-label={name} className="grid gap-x-6 gap-y-2 p-3 md:grid-cols-[20rem_minmax(0,1fr)]">
      <div className="min-w-0 space-y-1">
        <div className="flex min-h-7 flex-wrap items-center gap-2">
          <h3 className="font-semibold wrap-anywhere">{name}</h3>
          <WaveBadge state={state} />
          {daysLate > 0 && <Badge tone="danger">{counted(daysLate, 'day')} late</Badge>}
          <span className="ml-auto">
            {state === 'waiting' && rollout.editable && <StartEarly wave={wave} />}
            {(state === 'ready' || state === 'running') && rollout.status === 'open' && (
              <ButtonLink
                variant="primary"
                size="sm"
                className="px-2.5"
                href={withQuery(rollout.href, { view: 'checklist', wave: id })}
              >
                Its checklist
              </ButtonLink>
            )}
          </span>
        </div>
        <p className="text-muted text-xs">
          {datesOf(wave, timeline.schedule)} ·{' '}
          <Link
            className="link whitespace-nowrap underline"
            href={withQuery(`${rollout.href}/print`, { wave: id })}
          >
            Change request
          </Link>
        </p>
        {takenBack.map(({ byId, reason, at }) => (
          <p key={at} className="text-muted text-xs wrap-anywhere">
            An early start by {nameOf(person(byId))} was taken back: {reason}
          </p>
        ))}
        {early && (
          <p className="text-xs wrap-anywhere">
            Started early by {nameOf(person(early.byId))}: {early.reason}{' '}
            {state === 'ready' && rollout.editable && (
              <button type="button" className="link" onClick={takeBack}>
                Take back
              </button>
            )}
          </p>
        )}
        <Disclosure
          summary={`${arrived} of ${counted(clusters.length, 'cluster')} arrived`}
          onToggle={(event) => setOpen(event.currentTarget.open)}
        >
          <ul className="max-h-72 overflow-y-auto">
            {isOpen &&
              clusters.map((cluster) => (
                <ClusterRow
                  key={cluster.name}
                  cluster={cluster}
                  end={timeline.ends.find((end) => end.clusters.includes(cluster.name))}
                />
              ))}
          </ul>
        </Disclosure>
      </div>
      <WaveTimeline wave={wave} {...timeline} />
    </li>
  );
}

function datesOf({ start, soakDays, arrivedAt, state }: ListedWave, schedule?: WaveSchedule): string {
  if (arrivedAt) {
    const soak =
      state === 'soaking' ? `, soaks until ${formatDay(dayOf(soakEnd({ arrivedAt, soakDays })))}` : '';
    return `Arrived ${formatDay(arrivedAt.slice(0, 10))}${soak}`;
  }
  if (state === 'done') return 'Nothing to upgrade';
  return [
    start ? `Planned for ${formatDay(start)}` : 'No start date',
    schedule?.due && `due ${formatDay(schedule.due)}`,
    soakDays > 0 && `soaks ${counted(soakDays, 'day')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function ClusterRow({ cluster, end }: { cluster: ListedCluster; end?: SupportEnd }): ReactNode {
  const { name, version, state, planId } = cluster;
  const { slug } = useTeam();
  return (
    <li className="flex min-h-7 items-center gap-2 pl-4.5">
      <Link className="link truncate" href={planId ? paths.plan(slug, planId) : paths.cluster(slug, name)}>
        {name}
      </Link>
      <span className="text-muted tabular-nums">{version}</span>
      {state === 'arrived' && <CircleCheck role="img" aria-label="Arrived" className="text-success" />}
      {state === 'under-way' && <Badge tone="accent">Under way</Badge>}
      {state === 'unplanned' && <Badge tone="warning">No plan</Badge>}
      {end?.endsOn && (
        <span className="text-muted ml-auto text-xs whitespace-nowrap" title="The end of standard support">
          to {formatDay(end.endsOn)}
        </span>
      )}
    </li>
  );
}

export function StartEarly({ wave }: { wave: ListedWave }): ReactNode {
  const { slug } = useTeam();
  const rolloutId = useRollout().id;
  return (
    <FormDialog
      title={`Start ${wave.name} early`}
      description="The waves before it have not all been signed off and soaked. The reason is recorded, and shows in reports."
      trigger={<Button size="sm">Start early…</Button>}
      submit="Start early"
      draft={`early ${wave.id}`}
      action={({ reason }) => startEarlyAction(slug, { rolloutId, waveId: wave.id, reason })}
    >
      <InputField label="Reason" name="reason" required maxLength={500} autoComplete="off" />
    </FormDialog>
  );
}
