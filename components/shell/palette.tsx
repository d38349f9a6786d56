import { useTheme } from 'next-themes';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useFetched } from '@/components/ui/use-fetched';
import type { Account } from '@/lib/auth/sign-ins';
import type { ListedProduct } from '@/lib/catalog/products';
import { parseVersion } from '@/lib/kubernetes/version';
import { paths, withQuery } from '@/lib/platform/paths';
import type { TeamSummary } from '@/lib/teams/teams';
import { CommandDialog, matching, type Choice } from './command-dialog';
import { PALETTE, type Typed } from './palette-frame';

export interface Place {
  label: string;
  href: string;
  alias?: string;
}

export interface PaletteProps {
  links: Place[];
  account: Account | null;
  teams: TeamSummary[];
  team: TeamSummary | null;
  /** What was typed before this code had loaded. */
  early: Typed;
  onClose(): void;
  onGo(href: string): void;
}

const MOST_PER_GROUP = 8;

/** Those that a team can do without, so they are offered only to someone who types. */
function pagesOf(team: string): Place[] {
  const settings = paths.settings(team);
  return [
    { label: 'Add-ons', href: paths.addons(team), alias: 'addons' },
    { label: 'Rollouts', href: paths.rollouts(team), alias: 'waves' },
    { label: 'Workload owners', href: paths.owners(team), alias: 'namespaces' },
    { label: 'Playbook', href: paths.playbook(team), alias: 'steps' },
    { label: 'Collectors', href: `${settings}#collectors`, alias: 'cronjob push' },
    { label: 'Destinations', href: paths.destinations(team), alias: 'slack teams webhooks notifications' },
    { label: 'Calendar', href: `${settings}#calendar`, alias: 'subscribe' },
    { label: 'Members', href: settings, alias: 'invite people roles' },
    { label: 'API tokens', href: `${settings}#tokens`, alias: 'prometheus metrics' },
  ];
}

/** What the page offers: its links and buttons that carry `data-command`, by that attribute. */
function pageCommands(): Choice[] {
  return [...document.querySelectorAll<HTMLElement>('main [data-command]')].map((element) => ({
    label: element.dataset.command ?? '',
    // By keyboard, which is what opens a menu too.
    run: () =>
      element.ariaHasPopup === 'menu'
        ? element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }))
        : element.click(),
  }));
}

export function Palette({ links, account, teams, team, early, onClose, onGo }: PaletteProps): ReactNode {
  const { setTheme } = useTheme();
  const [typed, setTyped] = useState(early.text);
  const [onPage] = useState(pageCommands);
  const places =
    useFetched<Record<string, Place[]>>(team ? `${paths.team(team.slug)}/places` : undefined) ?? {};
  const products = useFetched<{ products: ListedProduct[] }>('/api/v1/products')?.products ?? [];

  const go = (some: (Place | false | null | undefined)[]): Choice[] =>
    some.flatMap((place) => (place ? [{ ...place, run: () => onGo(place.href) }] : []));
  const found = (choices: Choice[]): Choice[] => matching(choices, typed).slice(0, MOST_PER_GROUP);
  const query = typed.trim();
  const groups = {
    'On this page': found(onPage),
    'Go to': found(
      go([
        ...links,
        team && {
          label: 'Blockers across the fleet',
          href: withQuery(paths.team(team.slug), { view: 'blockers' }),
        },
        ...(team && query ? pagesOf(team.slug) : []),
        account && { label: 'Your account', href: '/account', alias: 'password e-mail email digest' },
        account?.admin && { label: 'Sync and upload notes', href: '/admin/sync' },
      ]),
    ),
    ...Object.fromEntries(Object.entries(places).map(([heading, some]) => [heading, found(go(some))])),
    Products: found(
      (query ? products : []).map(({ id, name }) => ({
        label: `Notes of ${name}`,
        alias: id,
        run: () => onGo(paths.notes({ product: id, team: team?.slug })),
      })),
    ),
    Teams: found(
      go([
        ...teams
          .filter((one) => one !== team)
          .map(({ name, slug }) => ({ label: `Switch to ${name}`, href: paths.team(slug) })),
        account && { label: 'New team', href: '/teams/new' },
      ]),
    ),
    Theme: found(
      ['light', 'dark', 'system'].map((theme) => ({
        label: `Use the ${theme} theme`,
        run: () => setTheme(theme),
      })),
    ),
    'Release notes': go([
      parseVersion(query) && { label: `Kubernetes ${query}`, href: paths.release(query) },
      !!query && {
        label: `Search the notes for “${query}”`,
        href: withQuery('/notes', { team: team?.slug, q: query }),
      },
    ]),
  };

  function choose({ run }: Choice): void {
    onClose();
    run();
  }
  const chooseFirst = useEffectEvent(() => {
    const [first] = Object.values(groups).flat();
    // Closing draws at once, which React refuses inside an effect.
    if (first) queueMicrotask(() => choose(first));
  });
  useEffect(() => {
    if (early.entered) chooseFirst();
  }, [early.entered]);

  return (
    <CommandDialog
      label={PALETTE.label}
      placeholder={PALETTE.input.placeholder}
      onType={setTyped}
      onChoose={choose}
      {...{ typed, groups, onClose }}
    />
  );
}
