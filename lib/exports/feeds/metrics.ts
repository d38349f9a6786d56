import { notesAge } from '@/lib/catalog/sync/queries';
import type { Verdict } from '@/lib/checks/model';
import { fleetOf, type FleetFilter, type FleetRow } from '@/lib/plans/fleet';
import { DAY_MS, type Day } from '@/lib/platform/dates';
import type { TeamScope } from '@/lib/teams/scope';

type Labels = Record<string, string>;
type Sample = [labels: Labels, value: number | boolean];

/** What is not known has no sample, because 0 would read as "nothing found". */
type Reading = Sample[] | Sample[1] | null | undefined;

interface Gauge {
  help: string;
  of(row: FleetRow, now: number): Reading;
}

const VERDICTS: (Verdict | 'unchecked')[] = ['blocked', 'incomplete', 'attention', 'clear', 'unchecked'];

/** By what follows `pilotage_cluster_`. */
const GAUGES: Record<string, Gauge> = {
  info: {
    help: 'Always 1. The labels say what the cluster is.',
    of: ({ cluster: { distribution, environment, version }, health }) => [
      [{ distribution, environment: environment ?? '', version, checked_to: health?.to ?? '' }, 1],
    ],
  },
  verdict: {
    help: '1 for its verdict, and 0 for the others. With no snapshot it is unchecked.',
    of: ({ health }) =>
      VERDICTS.map((verdict) => [{ verdict }, verdict === (health?.verdict ?? 'unchecked')]),
  },
  blockers: {
    help: 'Open blockers on the way to the minor that it was checked to. Absent with no snapshot.',
    of: ({ health }) => health?.blockers,
  },
  unconfirmed_blockers: {
    help: 'Blockers that later snapshots have neither shown nor shown to be fixed.',
    of: ({ health }) => health?.unconfirmed,
  },
  snapshot_age_seconds: {
    help: 'The time within which half of its objects were last seen.',
    of: ({ takenAt }, now) => (takenAt ? Math.max(0, Math.round((now - Date.parse(takenAt)) / 1000)) : null),
  },
  snapshot_stale: {
    help: '1 if most of what is known of it is too old to count, or is from before an upgrade.',
    of: ({ health }) => health?.stale,
  },
  collector_quiet: {
    help: '1 if its collector is overdue. Absent with no collector.',
    of: ({ collector }) => collector?.isQuiet,
  },
  advisories: {
    help: 'Advisories that its running version is exposed to.',
    of: ({ advisories }) => advisories.count,
  },
  possible_advisories: {
    help: 'Further advisories that it may be exposed to, such as when its patch is not known.',
    of: ({ advisories }) => advisories.possible,
  },
  worst_advisory: {
    help: '1 for the severity of the worst advisory that it is exposed to.',
    of: ({ advisories: { count, worst } }) => (count > 0 ? [[{ severity: worst ?? 'unrated' }, 1]] : null),
  },
  support_end_timestamp_seconds: {
    help: "When its minor's standard support ends.",
    of: ({ support }) => endOf(support?.endsOn),
  },
  extended_support_end_timestamp_seconds: {
    help: "When its minor's extended support ends, if it has any.",
    of: ({ support }) => endOf(support?.extendedEndsOn),
  },
};

/** The rows of the fleet's page, in version 0.0.4 of Prometheus' text format. */
export async function exportMetrics(scope: TeamScope, filter: FleetFilter = {}): Promise<File> {
  const [{ matching: rows }, notes] = await scope.read(
    async (tx) => [await fleetOf(tx, filter), await notesAge(tx)] as const,
  );
  const now = Date.now();
  const families = [
    family('clusters', 'How many clusters are listed here.', [[{}, rows.length]]),
    family('notes_stale', '1 if the notes are not current, so advisories may be missing.', [
      [{}, notes.stale || !!notes.newest?.overdue],
    ]),
    ...Object.entries(GAUGES).map(([name, { help, of }]) =>
      family(
        `cluster_${name}`,
        help,
        rows.flatMap((row) => samplesOf(of(row, now), { cluster: row.cluster.name })),
      ),
    ),
  ];
  return new File([families.join('')], 'metrics.txt', { type: 'text/plain; version=0.0.4; charset=utf-8' });
}

/** Support lasts through its last day. */
function endOf(day: Day | null | undefined): Reading {
  return day ? (Date.parse(day) + DAY_MS) / 1000 : null;
}

function samplesOf(reading: Reading, common: Labels): Sample[] {
  if (Array.isArray(reading)) return reading.map(([labels, value]) => [{ ...common, ...labels }, value]);
  return reading === null || reading === undefined ? [] : [[common, reading]];
}

function family(name: string, help: string, samples: Sample[]): string {
  const lines = samples.map(([labels, value]) => `pilotage_${name}${inBraces(labels)} ${Number(value)}\n`);
  return `# HELP pilotage_${name} ${help}\n# TYPE pilotage_${name} gauge\n${lines.join('')}`;
}

/** Names are stored on one line, so there is no line feed to escape. */
function inBraces(labels: Labels): string {
  const pairs = Object.entries(labels).map(([name, value]) => `${name}="${value.replace(/[\\"]/g, '\\$&')}"`);
  return pairs.length > 0 ? `{${pairs.join()}}` : '';
}
