import { expect, test } from 'vitest';
import { longestPause } from './cron';

test.each([
  ['29 1-23/6 * * *', 6],
  ['0 9,10,11 * * *', 22],
  ['0 6 ? * MON-FRI', 72],
  ['5/15 8-17 * * 1-5', 62.25],
  ['CRON_TZ=Europe/Berlin 0 3 * * 0', 168],
  ['@monthly', 31 * 24],
])('%s rests for at most %d hours', (schedule, hours) => {
  expect(longestPause(schedule)).toBe(hours * 60);
});

test.each(['', 'daily', '@every 6h', '0 0 30 2 *'])('"%s" gives no pause', (schedule) => {
  expect(longestPause(schedule)).toBeUndefined();
});
