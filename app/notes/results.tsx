import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { EntriesByRelease } from '@/components/catalog/entry-list';
import { ActiveFilters, Facets } from '@/components/catalog/facets';
import { MissingNotes } from '@/components/catalog/sync-notice';
import { nameOf } from '@/components/teams/person';
import { WithTeam } from '@/components/teams/with-team';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { currentScopes } from '@/lib/auth/visitor';
import { searchIn, type EntryFilter } from '@/lib/catalog/search/schema';
import { browseEntries } from '@/lib/catalog/search/search';
import { highlightFor } from '@/lib/catalog/search/text-match';
import { browseWithTeam, type TeamEntryPage } from '@/lib/discussion/queries';
import type { TeamFilter } from '@/lib/discussion/schema';
import type { Transaction } from '@/lib/platform/database/types';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { KUBERNETES } from '@/lib/products/model';
import type { TeamScope } from '@/lib/teams/scope';
import { frameOf } from '@/components/teams/frame';
import { FoundElsewhere } from './found-elsewhere';

export async function Results({
  catalog,
  scope,
  filter,
  query,
}: {
  catalog: Transaction;
  scope: TeamScope | null;
  filter: EntryFilter & TeamFilter;
  query: Record<string, string>;
}): Promise<ReactNode> {
  const people = scope ? (await frameOf(scope)).people : undefined;
  const [page, highlight, teams] = await Promise.all([
    scope ? browseWithTeam(scope, filter, filter, people) : browseEntries(filter, [], catalog),
    highlightFor(filter.q, catalog),
    currentScopes(),
  ]);
  const { discussions }: Partial<TeamEntryPage> = page;
  const names = people && Object.fromEntries(people.all.map((person) => [person.id, nameOf(person)]));
  const [{ team }, { product, q }] = [query, filter];
  const hrefWith = (changes: Record<string, string | null>): string =>
    withQuery('/notes', { ...query, cursor: null, ...changes });
  const isByTeam = filter.decision.length + filter.by.length > 0;
  const feed = paths.feed(searchIn(query));
  const toReview = page.counts['attention:review'] ?? 0;
  const routine = page.counts['attention:routine'] ?? 0;

  return (
    <div className="grid gap-x-6 gap-y-3 lg:grid-cols-[14rem_minmax(0,1fr)]">
      <Facets counts={page.counts} names={names} />
      <div className="min-w-0 space-y-4">
        <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1.5">
          <p role="status" className="font-medium">
            {counted(page.total, 'entry', 'entries')}
          </p>
          <ActiveFilters names={names} />
          {!query.attention && toReview > 0 && routine > 0 && (
            <Link className="link" href={hrefWith({ attention: 'review' })}>
              Show the {toReview.toLocaleString('en')} to review
            </Link>
          )}
          {query.attention === 'review' && routine > 0 && (
            <Link className="link" href={hrefWith({ attention: null })}>
              Also show {routine.toLocaleString('en')} routine
            </Link>
          )}
          <span className="text-muted ml-auto flex gap-3">
            {scope && teams.length > 1 && <span>Deciding for {scope.name}</span>}
            {filter.from && product === KUBERNETES && (
              <Link
                className="link"
                href={withQuery('/notes/dependencies', { from: query.from, to: query.to, team })}
              >
                Dependency changes
              </Link>
            )}
            {!isByTeam && (
              <a className="link" href={feed} title="Follow this search in a feed reader">
                Atom feed
              </a>
            )}
          </span>
          <link rel="alternate" type="application/atom+xml" title="Release notes" href={feed} />
        </div>
        {teams.length === 0 && isByTeam && (
          <Notice tone="warning">
            <Link className="link" href={withQuery('/sign-in', { next: hrefWith({}) })}>
              Sign in
            </Link>{' '}
            to filter by your team’s decisions. This list is not filtered by them.
          </Notice>
        )}
        <MissingNotes releases={page.missing} />
        {page.entries.length === 0 && (
          <EmptyState
            icon={SearchX}
            title="No entries match"
            action={
              <ButtonLink href={paths.notes({ product, team })}>Clear the search and filters</ButtonLink>
            }
          >
            Try fewer words, part of an identifier, or a wider range.
            <FoundElsewhere {...{ catalog, product, q, team }} />
          </EmptyState>
        )}
        <WithTeam
          scope={scope}
          watch={{ on: 'notes', ...(filter.distribution && { distribution: filter.distribution }) }}
        >
          <EntriesByRelease
            entries={page.entries}
            discussions={discussions}
            highlight={highlight}
            team={team}
          />
        </WithTeam>
        <nav aria-label="Pages" className="flex justify-center gap-2 empty:hidden">
          {filter.cursor && <ButtonLink href={hrefWith({})}>Back to the newest</ButtonLink>}
          {page.next && <ButtonLink href={hrefWith({ cursor: page.next })}>Next page</ButtonLink>}
        </nav>
      </div>
    </div>
  );
}
