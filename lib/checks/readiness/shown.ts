import { isRunning, namespaceOf } from '@/lib/inventory/snapshot/identity';
import type { Seen, Sighting } from '@/lib/inventory/snapshot/model';
import type { Profile } from '@/lib/inventory/snapshot/profiles/model';
import { groupBy } from '@/lib/platform/collections';

/** An object, with the part of its profile that a rule reads. */
export interface Shown<Part> {
  sighting: Sighting;
  namespace: string;
  name: string;
  part: Part;
}

export type Parts = { [Part in Exclude<keyof Profile, 'overlaid'>]: Shown<NonNullable<Profile[Part]>>[] };

export function partsOf(sightings: Sighting[]): Parts {
  const parts: Parts = {
    ...{ workload: [], pods: [], budget: [], autoscaler: [], service: [], endpoints: [], webhooks: [] },
    ...{
      apiService: [],
      definition: [],
      namespace: [],
      node: [],
      pool: [],
      upgradePlan: [],
      localVolume: [],
      loneDatabase: [],
    },
  };
  const implied = impliedNamespaces(sightings.filter((each) => !isRunning(each)));
  for (const sighting of sightings) {
    const namespace = namespaceOf(sighting) || (implied.get(sighting.file) ?? '');
    const name = sighting.object.slice(sighting.object.lastIndexOf('/') + 1);
    for (const [key, part] of Object.entries(sighting.profile ?? {}))
      if (key in parts)
        (parts[key as keyof Parts] as Shown<unknown>[]).push({ sighting, namespace, name, part });
  }
  return parts;
}

/** By file. A chart often gives its namespace in only some of its templates. */
function impliedNamespaces(written: Sighting[]): Map<string, string | undefined> {
  return new Map(
    Array.from(
      groupBy(written, ({ file }) => file),
      ([file, same]) => {
        const named = [...new Set(same.map(namespaceOf))].filter(Boolean);
        return [file, named.length === 1 ? named[0] : undefined];
      },
    ),
  );
}

/** `namespace/name`, as people write it. */
export function idOf({ namespace, name }: { namespace: string; name: string }): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** When a sighting or a listing was seen, as a number to compare. All of one upload is of one time. */
export function timeOf(dated: object): number {
  return (dated as { seen?: Seen }).seen?.snapshot ?? 0;
}

/** Of several sightings of one thing, the one that speaks for it now. */
export function newest<Each extends { sighting: Sighting }>(same: Each[]): Each | undefined {
  const lead = ({ sighting: a }: Each, { sighting: b }: Each): number =>
    timeOf(a) - timeOf(b) || (a.resourceVersion ?? 0) - (b.resourceVersion ?? 0);
  return same.length > 0 ? same.reduce((best, each) => (lead(each, best) > 0 ? each : best)) : undefined;
}

export function folderOf({ file }: Sighting): string {
  return file.replace(/[^/\\]*$/, '');
}
