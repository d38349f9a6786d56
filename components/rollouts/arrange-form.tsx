'use client';

import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useMemo, useState, type ReactNode } from 'react';
import { firstSoundTarget, TargetPicker } from '@/components/plans/target-picker';
import { useTeam } from '@/components/teams/team-context';
import type { Result } from '@/components/ui/attempt';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { Input, InputField, Select } from '@/components/ui/inputs';
import { Notice } from '@/components/ui/notice';
import { unpack, type Packed } from '@/components/ui/packed';
import { useHydrated } from '@/components/ui/use-hydrated';
import { goesBackwards } from '@/lib/kubernetes/range';
import { version } from '@/lib/kubernetes/version';
import { paths } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import type { Arranging, Candidate } from '@/lib/rollouts/arranging';
import { arrangeRolloutAction, createRolloutAction } from './actions';
import { withClustersIn, withSwapped, type DraftWave } from './arrangement';
import { ClusterChips, WaveFields } from './wave-fields';

export function ArrangeForm({ arranging }: { arranging: Packed<Arranging> }): ReactNode {
  const [{ slug }, router] = [useTeam(), useRouter()];
  const { rollout, candidates, choices, ...given } = useMemo(() => unpack(arranging), [arranging]);
  const lists = Object.values(choices);
  const [first] = useState(rollout);
  const [name, setName] = useState(rollout?.name ?? '');
  const [to, setTo] = useState(rollout?.target ?? firstSoundTarget(lists));
  const [waves, setWaves] = useState(() =>
    given.waves.map((wave, index): DraftWave => ({ ...wave, key: String(index), start: wave.start ?? '' })),
  );
  const [selected, setSelected] = useState(new Set<string>());
  const [search, setSearch] = useState('');

  const whyNot = ({ takenBy, isIn, version: at }: Candidate): string | null => {
    if (isIn && to === rollout?.target) return null;
    if (takenBy) return `in “${takenBy}”`;
    return goesBackwards({ from: version(at), to: version(to) }) ? `beyond ${to}` : null;
  };
  const waveOf = new Map(waves.flatMap((wave) => wave.clusters.map((each) => [each, wave] as const)));
  const clustersIn = (wave?: DraftWave): Candidate[] =>
    candidates.filter((each) => (whyNot(each) ? undefined : waveOf.get(each.name)) === wave);
  const words = search.toLowerCase().split(/\s+/);
  const matches = (each: Candidate): boolean =>
    words.every((word) => `${each.name} ${each.version} ${each.about}`.toLowerCase().includes(word));
  const chips = (wave?: DraftWave): ReactNode => (
    <ClusterChips
      label={wave?.name ?? 'left out'}
      clusters={clustersIn(wave).filter(matches)}
      {...{ selected, whyNot }}
      onSelect={setSelected}
    />
  );
  const newWave = (): DraftWave => ({
    key: String(Math.random()),
    name: `Wave ${waves.length + 1}`,
    start: '',
    soakDays: 0,
    clusters: [],
  });

  function moveSelected(key: string): void {
    const added = key === 'new' ? [newWave()] : [];
    setWaves(withClustersIn([...waves, ...added], added[0]?.key ?? key, selected));
    setSelected(new Set());
  }
  const filled = waves
    .map(({ key, ...wave }, index) => ({
      ...wave,
      start: wave.start || null,
      clusters: clustersIn(waves[index]).map((each) => each.name),
    }))
    .filter(({ clusters }) => clusters.length > 0);
  const count = filled.reduce((sum, { clusters }) => sum + clusters.length, 0);
  async function save(revision: number | undefined): Promise<Result> {
    const input = { name: name.trim() || `Kubernetes ${to}`, to, waves: filled };
    if (count === 0) return { ok: false, message: 'Put at least one cluster in a wave.' };
    return rollout
      ? arrangeRolloutAction(slug, { ...input, rolloutId: rollout.id, revision })
      : createRolloutAction(slug, input);
  }

  return (
    <Form
      submit={rollout ? 'Save' : `Roll out to ${counted(count, 'cluster')}`}
      seen={rollout?.revision}
      action={(_fields, _data, seen) => save(seen)}
      onDone={(id) => router.push(paths.rollout(slug, rollout?.id ?? String(id)))}
      onCancel={() => router.push(rollout ? paths.rollout(slug, rollout.id) : paths.team(slug))}
      beside={
        <p className="text-muted mr-auto text-xs">
          Plans that exist are adopted with their work. A cluster that leaves keeps its plan. An empty wave is
          dropped.
        </p>
      }
    >
      <fieldset disabled={!useHydrated()} className="min-w-0 space-y-3">
        <div className="grid gap-3 md:grid-cols-2">
          <InputField
            label="Name"
            maxLength={100}
            placeholder={`Kubernetes ${to}`}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
          <div className="space-y-2">
            <TargetPicker choices={lists} current={to} onChange={setTo} />
          </div>
        </div>
        <div className="bg-page sticky top-0 z-20 flex flex-wrap items-center gap-2 py-2 md:top-12">
          <Input
            type="search"
            aria-label="Find clusters"
            placeholder="Find by name, version or label"
            className="sm:max-w-64"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          />
          <Select
            aria-label="Move the selected clusters"
            className="max-w-64 min-w-0 flex-1"
            value=""
            disabled={selected.size === 0}
            onChange={(event) => moveSelected(event.target.value)}
          >
            <option value="">
              {selected.size > 0
                ? `Move ${counted(selected.size, 'cluster')} to…`
                : 'Select clusters to move'}
            </option>
            {waves.map((wave) => (
              <option key={wave.key} value={wave.key}>
                {wave.name}
              </option>
            ))}
            <option value="new">A new wave</option>
            <option value="out">Out of the rollout</option>
          </Select>
          <Button className="ml-auto" onClick={() => setWaves([...waves, newWave()])}>
            <Plus /> Add a wave
          </Button>
        </div>
        <ol className="space-y-3">
          {waves.map((wave, index) => (
            <WaveFields
              key={wave.key}
              wave={wave}
              place={index}
              isLast={index === waves.length - 1}
              onChange={(fields) => setWaves(waves.with(index, { ...wave, ...fields }))}
              onMove={(by) => setWaves(withSwapped(waves, index, index + by))}
              onRemove={() => setWaves(waves.toSpliced(index, 1))}
            >
              {chips(wave)}
            </WaveFields>
          ))}
        </ol>
        {clustersIn().length > 0 && (
          <section aria-label="Left out" className="space-y-2 rounded-lg border border-dashed p-3">
            <h2 className="font-semibold">Left out</h2>
            {chips()}
          </section>
        )}
      </fieldset>
      {rollout?.revision !== first?.revision && (
        <Notice tone="warning">
          A teammate has rearranged this rollout since you opened it. Reload to see theirs. Saving replaces
          it.
        </Notice>
      )}
    </Form>
  );
}
