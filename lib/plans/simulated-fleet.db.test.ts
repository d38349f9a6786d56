import fc from 'fast-check';
import { afterAll, beforeAll, it, vi } from 'vitest';
import { loadChangelogs } from '@/lib/testing/catalog';
import { freshDatabase } from '@/lib/testing/database';
import { loadBuiltIns } from '@/lib/testing/plans';
import * as promises from '@/lib/testing/simulation/promises';
import { stories } from '@/lib/testing/simulation/steps';
import { Story } from '@/lib/testing/simulation/story';

const { PILOTAGE_TEST_STORIES: numRuns = '30', PILOTAGE_TEST_SEED: seed = '11' } = process.env;

freshDatabase();
beforeAll(async () => {
  await loadBuiltIns();
  await loadChangelogs();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1000 });
});
afterAll(() => void vi.useRealTimers());

it(
  'stays true beside a cluster that changes, whatever is uploaded and whatever people do',
  { timeout: 0 },
  async () => {
    await fc.assert(
      fc.asyncProperty(stories, async (steps) => {
        const [story, records] = [await Story.begin(), new Map<string, string>()];
        for (const step of steps) {
          const { snapshots, nameless } = story.report;
          if (!(await story.play(step))) continue;
          promises.nothingBrokenIsFixed(story);
          promises.nothingFineBlocks(story);
          promises.stepsAreProved(story);
          promises.noWorkIsLost(story);
          promises.closedHopsStay(story, records);
          promises.plansFollow(story);
          await promises.countsEqualLists(story);
          const hasNewEvidence =
            step.do === 'run the collector' ||
            snapshots[0]?.id !== story.report.snapshots[0]?.id ||
            nameless.length !== story.report.nameless.length;
          await promises.rebuildsTheSame(story, hasNewEvidence);
        }
      }),
      { numRuns: Number(numRuns), seed: Number(seed) },
    );
  },
);
