import { beforeAll, expect, it } from 'vitest';
import { storeNotes } from '@/lib/catalog/notes/store';
import { database } from '@/lib/platform/database/client';
import { live } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import { loadBuiltIns, newPlan, show } from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import type { PlanView } from './model';

const NOTES = {
  '1.32.0': 'This is the last version with images of Amazon Linux 2.',
  '1.33.0': 'We are not releasing images of Amazon Linux 2 for it.',
};

freshDatabase();
beforeAll(async () => {
  await loadBuiltIns();
  const note = {
    title: null,
    section: null,
    kinds: [],
    reason: 'urgent' as const,
    source: '',
    repeats: null,
  };
  await storeNotes(
    database(),
    'eks',
    Object.entries(NOTES).map(([version, text]) => ({
      version,
      date: null,
      final: true,
      notes: [{ ...note, text }],
    })),
  );
});

const onAmazonLinux = ({ hops }: PlanView): string[][] =>
  hops.map(({ lines }) =>
    lines.flatMap(({ entry, finding }) =>
      entry?.text.includes('Amazon Linux 2') ? (finding ? 'finding' : entry.type) : [],
    ),
  );

it.each([
  [null, [['note'], ['hazard']]],
  ['Amazon Linux 2', [[], ['finding']]],
  ['Bottlerocket OS 1.40.0', [[], []]],
])(
  "gives a provider's note no line beside the hazard that it repeats, with nodes on %s",
  async (osImage, lines) => {
    const team = await newTeam();
    const plan = await newPlan(team, '1.33', { distribution: 'eks' });
    const nodeInfo = { osImage, kubeletVersion: 'v1.31.1', containerRuntimeVersion: 'containerd://1.7.27' };
    if (osImage)
      await show(team, plan.cluster.id, [live('v1', 'Node/a', { status: { nodeInfo } })], { complete: true });
    expect(onAmazonLinux(await plan.view())).toEqual(lines);
  },
);
