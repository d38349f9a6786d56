import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Link } from '@/components/ui/link';
import { Section } from '@/components/ui/page';
import type { Entry } from '@/lib/catalog/entries/model';
import { clustersTouchedBy } from '@/lib/findings/across-fleet';
import { paths } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import type { TeamScope } from '@/lib/teams/scope';
import { FindingBadge } from './badges';
import { EvidenceList } from './evidence';

const MOST_EVIDENCE = 5;

export async function TouchedClusters({
  scope,
  entry,
}: {
  scope: TeamScope;
  entry: Entry;
}): Promise<ReactNode> {
  const { touches, unchecked } = await clustersTouchedBy(scope, entry);
  const hint = [
    touches.length === 0 &&
      'No snapshot shows it. Many changes leave no trace in one, so read it for yourself.',
    unchecked > 0 && `Not checked: ${counted(unchecked, 'cluster')} with no snapshot, or an old one.`,
  ];
  return (
    <Section title="Clusters it touches" hint={hint.filter(Boolean).join(' ')}>
      <ul className="card divide-y empty:hidden">
        {touches.map(({ cluster, as, state, evidence }, index) => (
          <li key={index} className="px-3 py-2">
            <p className="flex flex-wrap items-center gap-2">
              <Link className="link font-medium wrap-anywhere" href={paths.cluster(scope.slug, cluster.name)}>
                {cluster.name}
              </Link>
              {as === 'mention' ? (
                <Badge tone="accent">Uses what it names</Badge>
              ) : (
                <FindingBadge state={state} severity={as} />
              )}
            </p>
            <Disclosure summary={<span className="text-xs">Evidence</span>} open={touches.length <= 3}>
              <EvidenceList
                evidence={evidence.slice(0, MOST_EVIDENCE)}
                more={evidence.length - MOST_EVIDENCE}
              />
            </Disclosure>
          </li>
        ))}
      </ul>
    </Section>
  );
}
