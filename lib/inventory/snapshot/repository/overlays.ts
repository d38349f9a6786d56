import type { FileReading } from '../reading';
import { plainText } from '../syntax/unpack';
import { listAt } from '../values';
import { patchesOf, type Kustomization } from './kustomizations';
import type { InputFile } from './tree';

/** For each part of a profile, the words of a patch that changes it. */
const CHANGED_BY = {
  workload: /[rR]eplicas|HorizontalPodAutoscaler/,
  budget: /minAvailable|maxUnavailable|PodDisruptionBudget/,
  pool: /budgets/,
  loneDatabase: /instances|enablePDB/,
};

/** Marks the replicas and budgets that a kustomization may change. Nothing is built, so which ones it does is not known. */
export function markOverlaid(manifests: Map<InputFile, FileReading>, kustomizations: Kustomization[]): void {
  for (const outer of kustomizations) {
    const reached = new Set([outer]);
    for (const each of reached) for (const included of each.includes) reached.add(included);
    const changes = [...reached]
      .filter((each) => each === outer || each.document.kind === 'Component')
      .map(changesOf)
      .join('\n');
    const parts = Object.entries(CHANGED_BY).flatMap(([part, words]) => (words.test(changes) ? part : []));
    if (parts.length === 0) continue;
    for (const { file } of [...reached].flatMap(({ files }) => files))
      for (const { profile } of manifests.get(file)?.sightings ?? [])
        if (profile && parts.some((part) => part in profile)) profile.overlaid = true;
  }
}

function changesOf({ document, files }: Kustomization): string {
  return [
    listAt(document, 'replicas').length > 0 ? 'replicas' : '',
    JSON.stringify(listAt(document, 'replacements')),
    ...patchesOf(document).map(({ text }) => text),
    ...files.flatMap(({ file, role }) => (role === 'patch' || role === 'aimed' ? plainText(file.bytes) : [])),
  ].join('\n');
}
