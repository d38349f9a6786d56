import { expect, test } from 'vitest';
import { isRegular, patienceFor, runsAfter, usualPause } from './schedule';

const HOUR = 3_600_000;

const runsAt = (hours: number[]) => hours.map((hour) => hour * HOUR).reduce<number[]>(runsAfter, []);
const every = (hours: number, count: number) => Array.from({ length: count }, (_, run) => run * hours);
const hoursOfPatience = (hours: number[]) => Math.round(patienceFor(usualPause(runsAt(hours))) / HOUR);

test.each([
  ['every five minutes', every(1 / 12, 50), 2],
  ['hourly', every(1, 3), 3],
  ['daily, and late now and then', [0, 24.2, 48.05, 72.1], 49],
  ['weekly', every(168, 3), 193],
  ['hourly, with an outage', [0, 1, 2, 60, 61], 3],
  ['on weekdays', every(24, 17).filter((_, day) => day % 7 < 5), 97],
  ['daily at first, and now weekly', [0, 24, 48, 216, 384], 193],
])('a collector that runs %s may miss one run', (_, hours, patience) => {
  expect(hoursOfPatience(hours)).toBe(patience);
});

test("a run's retries and a person's pushes are no schedule", () => {
  expect(isRegular(runsAt([0, 0.1, 0.2, 0.3]), 2)).toBe(false);
  expect(isRegular(runsAt([0, 2, 25, 47, 72, 170]), 2)).toBe(false);
  expect(isRegular(runsAt([0, 5, 29, 53]), 2)).toBe(true);
  expect(isRegular(runsAt([0, 5, 29, 53]), 3)).toBe(false);
});
