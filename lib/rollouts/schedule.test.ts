import { describe, expect, it } from 'vitest';
import type { Wave } from './model';
import { proposeWaves } from './propose';
import { scheduleOf } from './schedule';

const wave = (state: Wave['state'], start: string | null, more: Partial<Wave> = {}): Wave => ({
  ...{
    id: '',
    name: '',
    clusters: [],
    early: null,
    takenBack: [],
    arrivedAt: null,
    soakDays: 7,
    state,
    start,
  },
  ...more,
});

describe('the schedule', () => {
  const waves = (first: Wave) => [first, wave('waiting', '2030-03-18'), wave('waiting', '2030-04-01')];

  it.each([
    ['2030-03-01', wave('ready', '2030-03-04'), 'on-time', [0, 0, 0]],
    ['2030-03-06', wave('ready', '2030-03-04'), 'late', [2, 0, 0]],
    ['2030-03-11', wave('running', '2030-03-04'), 'on-time', [0, 0, 0]],
    ['2030-03-20', wave('running', '2030-03-04'), 'late', [0, 9, 2]],
    ['2030-03-14', wave('soaking', '2030-03-04', { arrivedAt: '2030-03-13T10:00:00Z' }), 'late', [0, 2, 0]],
  ])('on %s passes a delay on through the soak times', (today, first, verdict, late) => {
    const schedule = scheduleOf(waves(first), today);
    expect([schedule.verdict, schedule.waves.map(({ daysLate }) => daysLate)]).toEqual([verdict, late]);
  });

  it('is not "on time" for ever once the last wave has begun', () => {
    const verdictOn = (today: string) => scheduleOf([wave('running', '2030-03-04')], today).verdict;
    expect([verdictOn('2030-03-01'), verdictOn('2031-03-01')]).toEqual(['on-time', 'undated']);
  });

  it('is never "on time" without a date', () => {
    expect(scheduleOf([wave('done', '2030-01-01'), wave('ready', null)], '2030-03-01').verdict).toBe(
      'undated',
    );
  });
});

it('proposes a wave for each environment, the safest first, from the next Monday', () => {
  const environments = ['Production', 'pre-prod', 'eu', 'dev', 'QA', 'prod_canary', null, 'sandbox', 'dev'];
  const waves = proposeWaves(
    environments.map((environment, index) => ({ name: `c${index}`, environment })),
    '2030-03-01',
  );
  expect(waves.map(({ name }) => name).join()).toBe(
    'sandbox,dev,QA,pre-prod,prod_canary,No environment,eu,Production',
  );
  expect(waves.slice(0, 2)).toMatchObject([
    { start: '2030-03-04' },
    { start: '2030-03-18', clusters: ['c3', 'c8'] },
  ]);
});
