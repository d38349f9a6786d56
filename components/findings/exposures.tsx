import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Folded } from '@/components/ui/folded';
import { Link } from '@/components/ui/link';
import { Section } from '@/components/ui/page';
import { CodeText } from '@/components/ui/prose';
import type { Exposed } from '@/lib/findings/exposed';
import type { Exposure } from '@/lib/checks/advisories/exposure';
import { formatMinor, sameMinor, version } from '@/lib/kubernetes/version';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { ExposureBadge } from './badges';

interface Props extends Exposed {
  running: string;
  team: string;
  /** The way to the patch. */
  action: ReactNode;
}

const MOST_SHOWN = 4;

/** The advisories that a cluster's running version is open to. */
export function Exposures({ advisories, patch, running, team, action }: Props): ReactNode {
  if (advisories.length === 0) return null;
  const at = version(running);
  const shown = advisories.filter(({ doubt }) => !doubt).slice(0, MOST_SHOWN);
  const rest = advisories.filter((advisory) => !shown.includes(advisory));
  const closed = advisories.filter(({ fixedIn }) => fixedIn && sameMinor(version(fixedIn), at)).length;
  const ofOldNodes = advisories.filter(({ fixedIn }) => fixedIn && version(fixedIn).minor < at.minor).length;
  const left = advisories.length - closed - ofOldNodes;
  const share = (count: number): string =>
    count < advisories.length ? `${count} of these ${advisories.length}` : count > 1 ? `all ${count}` : 'it';
  const hint = [
    patch && `${patch} closes ${share(closed)}.`,
    ofOldNodes > 0 && `Upgrading the older nodes closes ${share(ofOldNodes)}.`,
    left > 0 &&
      `No patch of ${formatMinor(at)} closes ${left < advisories.length ? 'the rest' : left > 1 ? 'them' : 'it'}.`,
  ];
  const restLabel = rest.every(({ doubt }) => doubt)
    ? `${counted(rest.length, 'advisory', 'advisories')} that it may be exposed to`
    : `${rest.length} more`;
  return (
    <Section
      id="exposed"
      title={shown.length > 0 ? 'Exposed today' : 'May be exposed today'}
      hint={hint.filter(Boolean).join(' ')}
      actions={patch && action}
    >
      <div className="space-y-2">
        {shown.length > 0 && <ExposureList advisories={shown} team={team} />}
        {rest.length > 0 && (
          <Folded summary={restLabel}>
            <ExposureList advisories={rest} team={team} />
          </Folded>
        )}
      </div>
    </Section>
  );
}

function ExposureList({ advisories, team }: { advisories: Exposure[]; team: string }): ReactNode {
  return (
    <ul className="card divide-y">
      {advisories.map(({ cve, title, severity, running, doubt, fixedIn }) => (
        <li key={cve} className="flex items-start gap-x-2.5 gap-y-1 px-3 py-2 max-sm:flex-wrap">
          <span className="w-26 shrink-0 capitalize max-sm:w-full">
            {doubt ? (
              <Badge>{severity ?? 'Unrated'}</Badge>
            ) : (
              <ExposureBadge severity={severity}>{severity ?? 'Unrated'}</ExposureBadge>
            )}
          </span>
          <span className="min-w-0 flex-1 wrap-anywhere">
            <Link className="link" href={withQuery(paths.entry(cve), { team })}>
              {cve}
            </Link>
            : <CodeText>{title}</CodeText>
            <span className="text-muted block text-xs/5">
              Runs {running}. {fixedIn ? `Fixed in ${fixedIn}.` : 'There is no fix yet.'} {doubt}
            </span>
          </span>
        </li>
      ))}
    </ul>
  );
}
