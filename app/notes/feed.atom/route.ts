import { respond } from '@/app/http';
import { queryObject } from '@/lib/catalog/search/schema';
import { notesFeed } from '@/lib/exports/feeds/atom';
import { addressFor } from '@/lib/platform/settings';
import { sha256 } from '@/lib/platform/tokens';

export function GET({ url, headers }: Request): Promise<Response> {
  return respond(async () => {
    const feed = await notesFeed(queryObject(new URL(url).searchParams), addressFor(headers));
    // There is no Last-Modified, since upstream can reword a note without giving it a new date.
    const tag = `"${sha256(feed).slice(0, 32)}"`;
    const caching = { etag: `W/${tag}`, 'cache-control': 'no-cache' };
    return headers.get('if-none-match')?.includes(tag)
      ? new Response(null, { status: 304, headers: caching })
      : new Response(feed, {
          headers: { ...caching, 'content-type': 'application/atom+xml; charset=utf-8' },
        });
  });
}
