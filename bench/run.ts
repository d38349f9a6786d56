import { availableParallelism, cpus, loadavg } from 'node:os';
import { prepare } from '../scripts/prepare.js';
import { formatFigure, misses } from './figure';
import { Installation } from './installation';
import type { Scenario } from './scenario';
import { browser } from './scenarios/browser';
import { busyTeam } from './scenarios/busy-team';
import { collectors } from './scenarios/collectors';
import { dumps } from './scenarios/dumps';
import { entriesApi } from './scenarios/entries-api';
import { feeds } from './scenarios/feeds';
import { fleet } from './scenarios/fleet';
import { fullImport } from './scenarios/full-import';
import { pages } from './scenarios/pages';
import { restart } from './scenarios/restart';
import { rollout } from './scenarios/rollout';
import { tabs } from './scenarios/tabs';
import { unchangedSync } from './scenarios/unchanged-sync';
import { uploads } from './scenarios/uploads';
import { year } from './scenarios/year';

/** Name some to run only those: `npm run bench -- pages browser`. */
const CHOICES: Record<string, Scenario> = {
  sync: unchangedSync,
  api: entriesApi,
  restart,
  pages,
  browser,
  tabs,
  load: busyTeam,
  fleet,
  rollout,
  dumps,
  uploads,
  feeds,
  collectors,
  year,
};

const named = process.argv.slice(2);
// The import loads the catalog that the others use.
const scenarios = [
  fullImport,
  ...Object.entries(CHOICES).flatMap(([name, one]) =>
    named.length === 0 || named.includes(name) ? [one] : [],
  ),
];

const upstream = process.env.PILOTAGE_UPSTREAM;
if (!upstream || upstream === 'off') {
  console.error('Set PILOTAGE_UPSTREAM to the folder or URL of a mirror, so that no download is timed.');
  process.exit(1);
}

prepare({ web: true });
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);

const installation = new Installation(upstream);
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => void installation.destroy().then(() => process.exit(1)));
}
try {
  for (const scenario of scenarios) {
    const figures = await scenario.run(installation);
    console.log(`\n${scenario.name} (load average ${loadavg()[0]?.toFixed(1)})`);
    for (const figure of figures) console.log(formatFigure(figure));
    if (figures.some(misses)) process.exitCode = 1;
  }
} finally {
  await installation.destroy();
}
