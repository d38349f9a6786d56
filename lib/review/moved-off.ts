import { endOfLifeKey } from '@/lib/checks/addons/keys';
import type { Move } from '@/lib/checks/addons/model';
import { isBefore, isUnresolved } from '@/lib/findings/verdict';
import { entryIdOf } from '@/lib/products/hazard';
import { ADDONS, HAZARDS } from '@/lib/products/products';
import { isWithin, releaseOf } from '@/lib/products/versions';
import type { FindingToPlace } from './model';

/** By entry, the hazards that are only about running an old version of something. */
const OLD_VERSIONS = new Map(
  HAZARDS.flatMap((hazard) => {
    const [{ kind, name, versions } = {}, ...others] = hazard.rules.flatMap(({ find = [] }) => find);
    return kind === 'version' && typeof name === 'string' && versions && others.length === 0
      ? [[entryIdOf(hazard), { product: name, versions, canWait: hazard.reason === 'deprecation' }] as const]
      : [];
  }),
);

/** The products whose moves may see to these entries. */
export function productsBehind(entryIds: string[]): string[] {
  return entryIds.flatMap((id) => OLD_VERSIONS.get(id)?.product ?? []);
}

/** A warning about a release that the plan moves off is no question of its own. */
export function isMovedOff(finding: FindingToPlace, standing: FindingToPlace[]): boolean {
  if (finding.accepted || finding.blocks) return false;
  return standing.some(({ move, state }) => move && isUnresolved({ state }) && mends(move, finding));
}

function mends(move: Move, { key, entryId, hop }: FindingToPlace): boolean {
  // No move mends a retired add-on.
  if (key === endOfLifeKey(move.product))
    return !ADDONS.some(({ id, retiredOn }) => id === move.product && retiredOn);
  const [old, reached] = [OLD_VERSIONS.get(entryId ?? ''), releaseOf(move.to)];
  if (old?.product !== move.product || !reached || isWithin(reached, old.versions)) return false;
  return old.canWait || (hop !== null && isBefore(move, hop));
}
