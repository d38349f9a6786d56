import { counted } from '@/lib/platform/wording';
import { allowed, storable } from './allowed';
import { Clues } from './clues';
import { distinctSightings, sharedCopies } from './distinct';
import { NOT_READ, SKIPPED } from './formats/companions';
import { digestOf, factKey, isUnnamed, isWritten, NODE_NAME, subjectOf } from './identity';
import { isInsight, latestInsights } from './insights/latest';
import { LIMITS, tooLarge } from './limits';
import { listingKey } from './listings';
import { EXTRACTOR_VERSION, SNAPSHOT_FORMAT } from './model';
import type { Fact, FileReport, Gap, Listing, Sighting, Snapshot } from './model';
import type { Pointer } from './repository/deployers';
import type { Role } from './repository/kustomizations';
import { PodCensus } from './profiles/pods';
import { withoutSuperseded } from './superseded';

/** In one file. A dump may be refused every kind that it asks for. */
const GAPS_SHOWN: Record<Gap['cause'], number> = { unreadable: 20, forbidden: 200, 'left-out': 20 };

/** What the readers have found so far in one upload or collection. */
export class Reading {
  readonly clues = new Clues();
  readonly pods = new PodCensus();
  readonly listings: Listing[] = [];
  /** Those that belong to none of the files opened. */
  readonly gaps: Gap[] = [];
  extractor = EXTRACTOR_VERSION;
  helmBytesLeft: number = LIMITS.bytes;
  readonly files: FileReading[] = [];
  documents = 0;
  readonly sightings: Sighting[] = [];
  /** What each node's file is. Not all of its facts are kept, so that is settled as it is read. */
  private readonly subjects = new Map<Sighting, string>();
  private readonly sharedFact = sharedCopies(
    (fact: Fact) => `${factKey(fact)}\n${typeof fact.value} ${fact.via}`,
  );
  private readonly sharedText = sharedCopies<string>(String);

  constructor(
    /** The one label of namespaces whose value is kept, whatever a collected snapshot brings. */
    readonly ownerLabel: string | null = null,
    /** A live object's line is of use only while its dump is at hand, and would change with every upload. */
    readonly keepsLiveLines = false,
  ) {}

  open(name: string, isFound = false): FileReading {
    const file = new FileReading(this, storable(name), isFound);
    this.files.push(file);
    return file;
  }

  countDocument(): void {
    if (++this.documents > LIMITS.documents) throw tooLarge('documents');
  }

  /** The sighting is the reading's from here on. */
  add(sighting: Sighting): void {
    if (sighting.source === 'node-file') this.subjects.set(sighting, subjectOf(sighting));
    const facts = new Set<Fact>();
    for (const found of sighting.facts) {
      if (found.kind === 'owner' && (found.name !== this.ownerLabel || sighting.kind !== 'Namespace'))
        continue;
      const fact = allowed(found);
      if (fact) facts.add(this.sharedFact(fact));
    }
    sighting.facts = [...facts];
    sighting.kind = this.sharedText(sighting.kind);
    sighting.group = this.sharedText(sighting.group);
    this.sightings.push(sighting);
  }

  snapshot(): Snapshot {
    const nodeOfFile = new Map(this.files.map((file) => [file.name, file.node()]));
    const distinct = distinctSightings(
      this.sightings.filter((each) => !each.insight),
      this.subjects,
    );
    this.pods.addTo(distinct);
    const sightings = withoutSuperseded(distinct).map((sighting) =>
      sighting.source === 'node-file' ? { ...nodeOfFile.get(sighting.file), ...sighting } : sighting,
    );
    return {
      format: SNAPSHOT_FORMAT,
      extractor: this.extractor,
      ...this.clues.conclusion(),
      ...(this.ownerLabel && { ownerLabel: this.ownerLabel }),
      sightings: sightings.concat(latestInsights(this.sightings.filter(isInsight))),
      listings: [...new Map(this.listings.map((listing) => [listingKey(listing), listing])).values()],
      files: this.files.map((file) => file.report()),
      gaps: [...this.gaps, ...this.files.flatMap((file) => file.gaps())],
    };
  }
}

/** What a reader writes to: one file's share of a reading. */
export class FileReading {
  /** The kinds of which it has a list or an object, whether or not those are kept. */
  readonly kinds = new Map<string, Listing>();
  isComplete = false;
  /** Where the part that is being read starts. */
  line: number | null = null;
  /** What a kustomization or a chart takes it for. */
  role: Role | null = null;
  readonly sightings: Sighting[] = [];
  /** The folders that its objects apply. */
  readonly pointers: Pointer[] = [];
  private readonly documentsBefore: number;
  private readonly formats = new Set<string>();
  private readonly nodes = new Set<string>();
  private readonly origins = new Set<string>();
  private objects = 0;
  private shownGaps: Gap[] = [];
  private moreGaps = 0;

  constructor(
    readonly reading: Reading,
    readonly name: string,
    /** It lay in a folder or an archive, and was not named. */
    readonly isFound: boolean,
  ) {
    this.documentsBefore = reading.documents;
  }

  /** Takes back the objects and gaps of the file that was opened last, which has turned out to be something else. */
  forget(): void {
    this.reading.sightings.length -= this.sightings.splice(0).length;
    this.formats.clear();
    this.kinds.clear();
    this.objects = 0;
    this.clearGaps();
    this.uncount();
  }

  /** Its documents don't count towards the limit. */
  uncount(): void {
    this.reading.documents = this.documentsBefore;
  }

  readAs(format: string, objects = 0): void {
    this.formats.add(format);
    this.objects += objects;
  }

  shows(listing: Listing): void {
    this.kinds.set(listingKey(listing), listing);
  }

  /** The file says that it was made on this node. */
  isFrom(node: string): void {
    if (NODE_NAME.test(node)) this.nodes.add(node);
  }

  /** What one part of a file says of its node holds for the others, unless several nodes' files were joined. */
  node(): Pick<Sighting, 'node' | 'origin'> {
    const [[node], [origin]] = [this.nodes, this.origins];
    return { ...(this.nodes.size === 1 && { node }), ...(this.origins.size === 1 && { origin }) };
  }

  sight(sighting: Omit<Sighting, 'file'>): void {
    if (sighting.origin) this.origins.add(sighting.origin);
    sighting.object = storable(sighting.object);
    const own = Object.assign(sighting, { file: this.name });
    if (this.line !== null && (this.reading.keepsLiveLines || isWritten(own))) own.line = this.line;
    this.sightings.push(own);
    this.reading.add(own);
  }

  /** A file of a node that is no object goes by its path, or for want of one by the name that it usually has. */
  sightNodeFile(usualName: string, facts: Fact[], node = ''): void {
    const object = isUnnamed(this.name) ? usualName : this.name;
    this.sight({ object, kind: '', group: '', source: 'node-file', facts, ...originOf(node) });
  }

  /** `reason` is never made from the input, which may hold secrets. */
  gap(line: number | null, reason: string, cause: Gap['cause'] = 'unreadable', resource?: string): void {
    if (this.shownGaps.filter((gap) => gap.cause === cause).length >= GAPS_SHOWN[cause]) this.moreGaps++;
    else this.shownGaps.push({ cause, file: this.name, line, reason, ...(resource && { resource }) });
  }

  leaveOut(reason: string): void {
    if (!this.shownGaps.some((gap) => gap.reason === reason)) this.gap(null, reason, 'left-out');
  }

  cutOff(line: number, reason: string): void {
    this.gap(line, reason);
    const last = this.shownGaps.at(-1);
    if (last) last.cutOff = true;
  }

  gapCount(): number {
    return this.shownGaps.length + this.moreGaps;
  }

  clearGaps(isCleared: (gap: Gap) => boolean = () => true): void {
    this.shownGaps = this.shownGaps.filter((gap) => !isCleared(gap));
    if (!this.shownGaps.some(({ cause }) => cause === 'unreadable')) this.moreGaps = 0;
  }

  isRead(): boolean {
    return this.formats.size > 0;
  }

  isSkipped(): boolean {
    return this.formats.size === 1 && (this.formats.has(SKIPPED) || this.formats.has(NOT_READ));
  }

  report(): FileReport {
    const readAs = [...this.formats].join(', ') || null;
    return { name: this.name, readAs, objects: this.objects, ...(this.isComplete && { complete: true }) };
  }

  gaps(): Gap[] {
    if (this.moreGaps === 0) return this.shownGaps;
    const reason = `${counted(this.moreGaps, 'more part')} of this file could not be read. Fix those above and try again.`;
    return [...this.shownGaps, { cause: 'unreadable', file: this.name, line: null, reason }];
  }
}

/** A variable, or an address that stands for any, is the same on every node. */
export function originOf(node: string): Pick<Sighting, 'origin'> {
  const [first = ''] = node.toLowerCase().split(',');
  return /^(?!(0\.0\.0\.0|::1?|127\..*|localhost)$)[\w.:/[\]-]+$/.test(first)
    ? { origin: digestOf(first) }
    : {};
}
