import { parseVersion } from '@/lib/kubernetes/version';
import { groupBy } from '@/lib/platform/collections';
import { Refusal } from '@/lib/platform/errors';
import { readText } from '../snapshot/formats/text';
import { COMPONENT_CONFIG_MAPS, LEASES, WATCHED_KINDS, type WatchedKind } from '../snapshot/kinds';
import { listingsOf } from '../snapshot/listings';
import type { Snapshot } from '../snapshot/model';
import { containersOf } from '../snapshot/objects/containers';
import { isObject, readObject } from '../snapshot/objects/object';
import { Reading, type FileReading } from '../snapshot/reading';
import { listAt, textAt, type Fields } from '../snapshot/values';
import { getJson, ReadFailure, type Get } from './api';
import { groupVersions, pathOf, servedIn } from './discovery';
import { pagesOf } from './pages';

const PAGE_SIZE = 250;

interface Options {
  ownerLabel?: string | null;
  pageSize?: number;
}

/** Reads a live cluster. Each page is reduced to facts as it arrives, and what can't be read becomes a gap. */
export async function collectSnapshot(
  get: Get,
  { ownerLabel = null, pageSize = PAGE_SIZE }: Options = {},
): Promise<Snapshot> {
  const reading = new Reading(ownerLabel);
  reading.clues.noteCollectedAt(new Date().toISOString());
  const { version, groups } = await greet(get);
  reading.clues.noteVersion(version, 'server');

  // First, because listing a kind that is only served in a deprecated version counts as a call to it.
  await attempt(reading.open('collect: /metrics'), async (file) => readText(await get('/metrics'), file));

  const configMaps = new Set(COMPONENT_CONFIG_MAPS.map((name) => `kube-system/configmaps/${name}`));
  for (const [group, kinds] of groupBy(kindsOn(version), (kind) => kind.group)) {
    const discovery = reading.open(`collect: ${group || 'core'} API`);
    await attempt(discovery, async () => {
      const served = await servedIn(get, groups.get(group) ?? []);
      discovery.readAs('API discovery');
      for (const kind of kinds) {
        const apiVersion = served.get(kind.resource);
        await listKind(reading, kind, async (file) => {
          if (!apiVersion) return;
          for await (const item of pagesOf(get, `${pathOf(apiVersion)}/${kind.resource}`, pageSize)) {
            const object = { ...item, apiVersion, kind: kind.kind };
            if (isObject(object)) readObject(object, null, file);
            for (const path of schedulerConfigMaps(object)) configMaps.add(path);
          }
        });
      }
    });
  }

  const file = reading.open('collect: configmaps');
  file.readAs('ConfigMaps of components');
  for (const path of configMaps) await readConfigMap(get, path, file);
  return reading.snapshot();
}

function kindsOn(version: string): WatchedKind[] {
  const isOld = (parseVersion(version)?.minor ?? Infinity) < LEASES.listedBeforeMinor;
  return isOld ? [...WATCHED_KINDS, ...LEASES.kinds] : WATCHED_KINDS;
}

/** The UID of kube-system, which is all that tells one cluster from another. Null: this account is not shown it. */
export async function identify(get: Get): Promise<string | null> {
  try {
    for await (const namespace of pagesOf(get, '/api/v1/namespaces', PAGE_SIZE))
      if (textAt(namespace, 'metadata', 'name') === 'kube-system')
        return textAt(namespace, 'metadata', 'uid');
  } catch (error) {
    if (!(error instanceof ReadFailure) || error.status !== 403) throw unreachable(error);
  }
  return null;
}

/** Without these two there is nothing to collect, so their failure is an error and no gap. */
async function greet(get: Get): Promise<{ version: string; groups: Map<string, string[]> }> {
  try {
    return {
      version: textAt(await getJson(get, '/version'), 'gitVersion'),
      groups: await groupVersions(get),
    };
  } catch (error) {
    throw unreachable(error);
  }
}

function unreachable(error: unknown): unknown {
  if (!(error instanceof ReadFailure)) return error;
  if (error.status === 401 || error.status === 403) {
    return new Refusal(
      'unauthenticated',
      'The cluster does not accept these credentials. Check that `kubectl get nodes` works, or choose another --context.',
    );
  }
  return new Refusal(
    'invalid',
    `The cluster could not be reached (${error.message}). Check that \`kubectl version\` reaches it.`,
  );
}

/** A kind that the server doesn't serve has no objects, so its listing is complete too. */
async function listKind(
  reading: Reading,
  { group, kind, resource }: WatchedKind,
  list: (file: FileReading) => Promise<void>,
): Promise<void> {
  const read = async (file: FileReading): Promise<void> => {
    await list(file);
    file.readAs('kubectl get output');
    reading.listings.push(...listingsOf(kind, group));
  };
  await attempt(reading.open(`collect: ${group ? `${resource}.${group}` : resource}`), read, resource);
}

/** A second scheduler's configuration is in one of the ConfigMaps that its pod mounts. */
function schedulerConfigMaps(object: Fields): string[] {
  if (!containersOf(object).some(({ runs }) => runs?.component === 'kube-scheduler')) return [];
  const namespace = textAt(object, 'metadata', 'namespace');
  return [...listAt(object, 'spec', 'volumes'), ...listAt(object, 'spec', 'template', 'spec', 'volumes')]
    .map((volume) => textAt(volume, 'configMap', 'name'))
    .filter((name) => /^[a-z0-9][a-z0-9.-]*$/.test(name))
    .map((name) => `${namespace}/configmaps/${name}`);
}

async function readConfigMap(get: Get, path: string, file: FileReading): Promise<void> {
  try {
    const object = await getJson(get, `/api/v1/namespaces/${path}`);
    if (isObject(object)) readObject(object, null, file);
  } catch (error) {
    if (!(error instanceof ReadFailure)) throw error;
    if (error.status !== 404) return noteFailure(error, path, file);
    const object = `ConfigMap/${path.replace('/configmaps/', '/')}`;
    file.reading.listings.push({ source: 'live', kind: 'ConfigMap', group: '', object });
  }
}

async function attempt(
  file: FileReading,
  read: (file: FileReading) => Promise<void>,
  resource?: string,
): Promise<void> {
  try {
    await read(file);
  } catch (error) {
    if (!(error instanceof ReadFailure)) throw error;
    noteFailure(error, file.name.replace('collect: ', ''), file, resource);
  }
}

function noteFailure(
  { status, message }: ReadFailure,
  what: string,
  file: FileReading,
  resource?: string,
): void {
  if (status === 403) {
    const fix = 'Grant it, as deploy/collect-role.yaml does, and collect again.';
    file.gap(null, `This account may not read ${what}. ${fix}`, 'forbidden', resource);
  } else {
    file.gap(null, `Reading ${what} failed (${message}). Collect again.`);
  }
}
