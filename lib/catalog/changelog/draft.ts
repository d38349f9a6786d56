import * as z from 'zod';
import type { NoteKind } from './model';
import { refuseFailedDownload, UnreadableChangelog } from './unreadable';

export type DocLink = { type: 'kep' | 'docs'; title: string; url: string };

/** What the release team's draft knows about a note beyond the changelog. */
export type DraftNote = {
  areas: string[];
  kinds: NoteKind[];
  sigs: string[];
  urgent: boolean;
  links: DocLink[];
};

const KINDS = new Map<string, NoteKind>([
  ['deprecation', 'deprecation'],
  ['api-change', 'api-change'],
  ['feature', 'feature'],
  ['bug', 'bug'],
  ['regression', 'bug'],
  ['documentation', 'documentation'],
  ['failing-test', 'failing-test'],
  ['dependency', 'dependency'],
]);

const labels = z.array(z.string()).catch([]);
const documentation = z.object({ url: z.string(), description: z.string().catch('') });
const record = z.object({
  pr_number: z.int().positive(),
  areas: labels,
  kinds: labels,
  sigs: labels,
  action_required: z.boolean().catch(false),
  documentation: z.array(documentation.nullable().catch(null)).catch([]),
});
const file = z.record(z.string(), record.nullable().catch(null));

/** Reads a `release-notes-draft.json` by `pr_number`, since its keys can be wrong. Skips a malformed record. */
export function readDraft(json: string): Map<number, DraftNote> {
  refuseFailedDownload(json, 'a release notes draft in JSON');
  const all = Object.values(file.safeParse(parseJson(json)).data ?? {});
  const records = all.filter((entry) => entry !== null);
  if (records.length === 0) {
    throw new UnreadableChangelog(
      'The file has no record with a pr_number, so it is not a release notes draft.',
    );
  }
  return new Map(records.map((entry) => [entry.pr_number, toNote(entry)]));
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json.trim());
  } catch (cause) {
    throw new UnreadableChangelog('The file is cut off, or is not JSON. Download it again.', { cause });
  }
}

function toNote(entry: z.infer<typeof record>): DraftNote {
  const links = entry.documentation.flatMap((link) => (link ? (toLink(link) ?? []) : []));
  return {
    areas: [...new Set(entry.areas)],
    kinds: [...new Set(entry.kinds.map((kind) => KINDS.get(kind) ?? 'other'))],
    sigs: [...new Set(entry.sigs)],
    urgent: entry.action_required,
    links: [...new Map(links.map((link) => [link.type === 'kep' ? link.title : link.url, link])).values()],
  };
}

function toLink(link: z.infer<typeof documentation>): DocLink | null {
  // Upstream cuts addresses out of Markdown, and leaves what closed them.
  const address = /^https?:\/\/[^\s<>()[\]`"]*[^\s<>()[\]`".,;]/.exec(link.url.trim())?.[0];
  const url = address ? URL.parse(address) : null;
  // Addresses in usage examples get listed as documentation too.
  if (!url || /^localhost$|\.local$/.test(url.hostname)) return null;
  const title = kepTitle(url);
  if (title) return { type: 'kep', title, url: url.href };
  return { type: 'docs', title: docsTitle(url, link.description), url: url.href };
}

function kepTitle({ hostname, pathname }: URL): string | null {
  const short = /^(?:kep|features)\.k8s\.io$/.test(hostname);
  if (!short && !/^(?:\/kubernetes)?\/enhancements\//.test(pathname)) return null;
  const number = (short ? /^\/(\d+)/ : /\/issues\/(\d+)|\/keps\/.*\/([1-9]\d{0,4})-/).exec(pathname);
  if (number) return `KEP-${number[1] ?? number[2]}`;
  const pull = /\/pull\/(\d+)/.exec(pathname);
  return pull ? `KEP pull request ${pull[1]}` : 'KEP';
}

function docsTitle({ hostname, pathname }: URL, description: string): string {
  const [, repository, number] = /^\/[^/]+\/([^/]+)\/(?:pull|issues)\/(\d+)/.exec(pathname) ?? [];
  if (hostname === 'github.com' && number) return `${repository}#${number}`;
  const label = description.replace(/[[\]()<>:*]/g, '').trim();
  const telling = /^[A-Z][^/]{2,39}$/.test(label) && !/^(?:other docs?|docs?|usage|kep)$/i.test(label);
  if (telling) return label;
  return /^(?:www\.)?(?:kubernetes|k8s)\.io$/.test(hostname) ? 'Documentation' : hostname;
}
