import { REASONS } from '@/lib/catalog/attention/model';
import { headlineOf } from '@/lib/catalog/entries/headline';
import { pullRequestUrl, releaseName, type Entry } from '@/lib/catalog/entries/model';
import { catalogReader } from '@/lib/catalog/memory';
import { nameOfProduct } from '@/lib/catalog/products';
import { latestArrivals, type Arrival } from '@/lib/catalog/search/arrivals';
import { entryFilterSchema, searchIn } from '@/lib/catalog/search/schema';
import { renderMarkdown } from '@/lib/platform/markdown';
import { paths } from '@/lib/platform/paths';
import { listed } from '@/lib/platform/wording';
import { joined } from '../sentences';
import { element, type Markup } from './xml';

/** The search of a notes page's query, as an RFC 4287 feed. Ids hold no address, so they outlive a move. */
export async function notesFeed(query: Record<string, string>, url: string): Promise<string> {
  const search = searchIn(query);
  const filter = entryFilterSchema.parse(search);
  const { arrivals, missing } = await latestArrivals(catalogReader(), filter, { wholeWeek: !search.limit });
  const { product, q, limit, ...facets } = search;
  const terms = [q, ...Object.entries(facets).map((facet) => facet.join(' '))];
  const feed = element(
    'feed',
    { xmlns: 'http://www.w3.org/2005/Atom', 'xml:lang': 'en' },
    element('id', {}, `urn:pilotage:notes:${encodeURIComponent(paths.notes(search))}`),
    element(
      'title',
      {},
      joined([`${nameOfProduct(filter.product)} release notes`, joined(terms, ', ')], ': '),
    ),
    missing.length > 0 && element('subtitle', {}, `Pilotage has no notes for ${listed(missing)}.`),
    element('updated', {}, (arrivals[0]?.arrivedAt ?? new Date(0)).toISOString()),
    element('author', {}, element('name', {}, nameOfProduct(filter.product))),
    element('generator', {}, 'Pilotage'),
    element('link', { rel: 'self', type: 'application/atom+xml', href: url + paths.feed(search) }),
    element('link', { rel: 'alternate', type: 'text/html', href: url + paths.notes(search) }),
    ...arrivals.map((arrival) => entryOf(arrival, url)),
  );
  return `<?xml version="1.0" encoding="utf-8"?>\n${feed.source}\n`;
}

function entryOf(entry: Arrival, url: string): Markup {
  const { id, type, attention, kinds, details } = entry;
  return element(
    'entry',
    {},
    element('id', {}, `urn:pilotage:entry:${id}`),
    element('title', {}, `${releaseName(entry)}: ${headlineOf(entry).replaceAll('`', '')}`),
    element('link', { rel: 'alternate', type: 'text/html', href: url + paths.entry(id) }),
    element('published', {}, entry.publishedAt.toISOString()),
    element('updated', {}, entry.arrivedAt.toISOString()),
    ...[type, attention, ...kinds].map((term) => element('category', { term })),
    details.source && element('rights', {}, details.source.credit),
    element('content', { type: 'html' }, renderMarkdown(entry.text) + remarksOn(entry).source),
  );
}

/** As HTML: what the page's badges say, and where the text comes from. */
function remarksOn({ reason, withdrawn, alreadyIn, prs, details, ...entry }: Entry): Markup {
  const { advisory, source } = details;
  const remarks = [
    `In ${entry.productName} ${entry.release}`,
    advisory ? `Advisory: ${advisory.severity ?? 'not rated'}` : reason && REASONS[reason],
    alreadyIn && `Already in ${alreadyIn}`,
    withdrawn && 'Withdrawn upstream',
    ...prs.map((pr) => element('a', { href: pullRequestUrl(pr) }, `#${pr}`)),
    source && element('a', { href: source.url }, source.credit),
  ];
  return element('p', {}, ...remarks.flatMap((remark) => (remark ? [' · ', remark] : [])).slice(1));
}
