import { readDefinitionFile } from '../definitions/read';
import { EMPTY_LIST } from '../listings';
import { lacksItsEnd } from '../objects/cut-off';
import { isMalformed, isObject, isTemplate, readObject } from '../objects/object';
import type { FileReading } from '../reading';
import { PROBLEMS, type Passage } from '../syntax/document';
import { documentsOf } from '../syntax/documents';
import { isList } from '../syntax/lists';
import { partsOf } from '../syntax/parts';
import { groupOf, isFields, listAt, resourceVersionOf, textAt } from '../values';
import { chartDocument, kustomization, releaseList } from './chart-users';
import { collectedSnapshot } from './collected';
import { componentConfig, k3sConfig, kubeletConfigz } from './config-files';
import { readMarked, strayMark } from './dump';
import { eksInsights, eksInsightsAsText } from './eks-insights';
import { commandError, failureStatus } from './errors';
import { helmListEntry, helmListTable, helmStatus, isRenderedByHelm } from './helm';
import { kubeletFlags } from './kubelet-flags';
import { metrics } from './metrics';
import { nodesTable } from './nodes-table';
import { podLogs } from './pod-logs';
import { kindInBundle } from './support-bundle';
import { versionDocument, versionText } from './version';

const TEXT_READERS = [
  podLogs,
  versionText,
  nodesTable,
  metrics,
  kubeletFlags,
  helmListTable,
  helmStatus,
  eksInsightsAsText,
  commandError,
];

const DOCUMENT_READERS = [
  componentConfig,
  kustomization,
  chartDocument,
  releaseList,
  failureStatus,
  collectedSnapshot,
  versionDocument,
  kubeletConfigz,
  k3sConfig,
  helmListEntry,
  eksInsights,
  strayMark,
];

export function readText(text: string, file: FileReading): void {
  readMarked(text, file, (passage, isFromHelm) => readParts(passage, file, isFromHelm));
}

/** Hands each part of a passage to the reader of its format, and counts those that are JSON. */
function readParts({ text, line }: Passage, file: FileReading, isHelmDump: boolean): number {
  let jsonValues = 0;
  let isStripped = false;
  /** It lacks its end, which shows a cut only if nothing follows it, and if others have theirs. */
  let held: { value: unknown; line: number; isFromHelm: boolean } | null = null;
  function release(): void {
    if (held) readDocument(held.value, held.line, file, held.isFromHelm);
    isStripped ||= !!held;
    held = null;
  }

  for (const part of partsOf(text, TEXT_READERS, line)) {
    release();
    if (part.format === 'json') jsonValues++;
    if (typeof part.format !== 'string') {
      file.reading.countDocument();
      file.line = part.line;
      part.format.read(part, file);
      continue;
    }
    const isFromHelm = isHelmDump || isRenderedByHelm(part.text);
    const isOpenEnded =
      part.format === 'yaml' && !file.role && !/\nkind: \w*List\s/.test(part.text.slice(-200));
    for (const parsed of documentsOf(part)) {
      release();
      if ('problem' in parsed) {
        file.reading.countDocument();
        file[parsed.problem === PROBLEMS.cutOff ? 'cutOff' : 'gap'](parsed.line, parsed.problem);
        continue;
      }
      file.reading.clues.noteResourceVersion(parsed.resourceVersion);
      if (isOpenEnded && !isStripped && lacksItsEnd(parsed.value)) held = { isFromHelm, ...parsed };
      else readDocument(parsed.value, parsed.line, file, isFromHelm);
    }
  }
  // A folder's file of one object was exported and trimmed, and is a manifest now.
  if (held && file.isFound && !file.isRead()) {
    file.role = 'resource';
    release();
  }
  if (held) file.cutOff(held.line, PROBLEMS.unended);
  return jsonValues;
}

function readDocument(value: unknown, line: number, file: FileReading, isFromHelm: boolean): void {
  file.reading.countDocument();
  if (value === null || value === undefined) return;
  if (Array.isArray(value) || isList(value)) {
    const items = Array.isArray(value) ? value : listAt(value, 'items');
    if (items.length === 0) readEmptyList(value, file);
    for (const item of items) readDocument(item, line, file, isFromHelm);
    return;
  }
  if (!isFields(value)) return file.gap(line, PROBLEMS.unknown);
  if (isTemplate(value)) return file.gap(line, PROBLEMS.templated);

  file.line = line;
  if (!value.kind && textAt(value, 'metadata', 'uid')) Object.assign(value, kindInBundle(file.name));
  const reader = DOCUMENT_READERS.find((each) => each.matches(value));
  if (reader) reader.read(value, line, file);
  else if (isObject(value)) readObject(value, line, file, isFromHelm);
  else if (file.role !== 'aimed' && isMalformed(value)) file.gap(line, PROBLEMS.malformed);
  else if (Object.keys(value).length > 0 && !readDefinitionFile(value, file))
    file.gap(line, PROBLEMS.unknown);
}

/** The API server's own says what it is a list of. kubectl's doesn't. */
function readEmptyList(list: unknown, file: FileReading): void {
  file.readAs(EMPTY_LIST);
  file.reading.clues.noteResourceVersion(resourceVersionOf(list));
  const kind = /^([A-Z][A-Za-z0-9]{0,62})List$/.exec(textAt(list, 'kind'))?.[1];
  const group = /^[a-z0-9.-]{0,253}$/.exec(groupOf(textAt(list, 'apiVersion')))?.[0];
  if (kind && group !== undefined) file.shows({ source: 'live', kind, group });
}
