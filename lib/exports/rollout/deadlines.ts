import { STATUS_LABELS } from '@/lib/plans/progress';
import { groupBy } from '@/lib/platform/collections';
import { withQuery } from '@/lib/platform/paths';
import { listed } from '@/lib/platform/wording';
import { sharedEndsOfSupport, type Deadline } from '../deadlines';
import type { ExportedTask, ExportedWave, RolloutDocument } from '../model';
import { itemNotes, joined } from '../sentences';
import { statusOfTask } from './points';
import { earlyPhrase, soakEndOf, waveState, windowPhrase } from './sentences';

/** The waves' dates, and each due date and end of support once. */
export function rolloutDeadlines(document: RolloutDocument): Deadline[] {
  return [...scheduledIn(document), ...sharedEndsOfSupport(document).map((end) => partOf(document, end))];
}

/** The waves' dates and the tasks'. */
export function scheduledIn(document: RolloutDocument): Deadline[] {
  const { rollout, url } = document;
  return [
    ...rollout.waves.flatMap((wave) => datesOf(wave, url)),
    ...rollout.tasks.flatMap((task) => dueDates(task, url)),
  ].map((each) => partOf(document, each));
}

function partOf({ rollout: { id, name } }: RolloutDocument, deadline: Deadline): Deadline {
  return { ...deadline, id: `${deadline.id}-${id}`, summary: `${name}: ${deadline.summary}` };
}

function datesOf(wave: ExportedWave, url: string): Deadline[] {
  const names = listed(
    wave.clusters.map(({ name }) => name),
    Infinity,
  );
  const lines = [joined([waveState(wave), windowPhrase(wave)]), earlyPhrase(wave), names];
  return Object.entries({ starts: wave.start, 'is due': wave.due, 'has soaked': soakEndOf(wave) }).flatMap(
    ([what, day]) =>
      day
        ? {
            id: `wave-${what.replace(' ', '-')}-${wave.id}`,
            day,
            summary: `${wave.name} ${what}`,
            lines,
            url,
          }
        : [],
  );
}

/** An event for each of a task's dates. The earliest keeps the task's own UID. */
function dueDates(task: ExportedTask, url: string): Deadline[] {
  const days = [...groupBy(task.variants, ({ due }) => due ?? '')].filter(([day]) => day);
  return days
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([day, variants], index) => {
      const status = statusOfTask({ variants });
      return {
        id: `task-${task.id}-${index}`,
        day,
        summary:
          task.title.replaceAll('`', '') +
          (status === 'open' ? '' : ` (${STATUS_LABELS[status].toLowerCase()})`),
        lines: [
          `Hop to ${task.hop}`,
          ...variants.map((item) => `${listed(item.clusters, Infinity)}: ${itemNotes(item)}`),
        ],
        url: withQuery(url, { view: 'checklist', wave: 'all', hop: task.hop, task: task.id }),
      };
    });
}
