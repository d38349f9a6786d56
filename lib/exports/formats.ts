import * as z from 'zod';
import type { FleetFilter } from '@/lib/plans/fleet';
import type { Part } from '@/lib/plans/view/plan';
import { Prisma } from '@/lib/platform/database/types';
import { dayOf } from '@/lib/platform/dates';
import type { TeamScope } from '@/lib/teams/scope';
import { toCsvFile } from './csv';
import { fleetDocument, planDocument } from './document';
import { DATED, toIcsFile } from './ics';
import { toJsonFile } from './json';
import { toMarkdownFile } from './markdown/file';
import type { ExportDocument } from './model';
import type { Outline } from './outline';
import { rolloutDocument } from './rollout/document';
import { outlineOf } from './rollout/outline';
import { toXlsxFile } from './xlsx';

interface Writer {
  type: string;
  /** Which of a fleet's rows it needs, where that is not all. */
  reads?: Partial<Part>;
  write(document: ExportDocument): BlobPart | Promise<BlobPart>;
}

export const formatSchema = z.enum(
  ['md', 'csv', 'json', 'xlsx', 'ics'],
  'format must be md, csv, json, xlsx or ics.',
);
export type Format = z.output<typeof formatSchema>;

/** An outline lists only the steps that are assigned, due or blocked. */
const OUTLINED = {
  items: Prisma.sql`kind <> 'step' OR status = 'blocked' OR "assigneeId" IS NOT NULL OR due IS NOT NULL`,
};

const WRITERS: Record<Format, Writer> = {
  md: { type: 'text/markdown; charset=utf-8', write: toMarkdownFile, reads: OUTLINED },
  csv: { type: 'text/csv; charset=utf-8', write: toCsvFile },
  json: { type: 'application/json', write: toJsonFile },
  xlsx: { type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', write: toXlsxFile },
  ics: { type: 'text/calendar; charset=utf-8', write: toIcsFile, reads: DATED },
};

/** `url` is the installation's public address. */
export async function exportPlan(
  scope: TeamScope,
  planId: string,
  format: Format,
  url: string,
  options: { hop?: string } = {},
): Promise<File> {
  const document = await planDocument(scope, planId, url, options.hop);
  const { name, plan } = document.clusters[0] ?? {};
  const { from, to } = (document.subject === 'hop' ? plan?.hops[0] : plan) ?? {};
  return fileOf(document, `upgrade-${name}-${from}-to-${to}`, format);
}

export async function exportFleet(
  scope: TeamScope,
  format: Format,
  url: string,
  filter: FleetFilter = {},
): Promise<File> {
  const document = await fleetDocument(scope, url, filter, WRITERS[format].reads);
  return fileOf(document, `fleet-${scope.slug}-${dayOf(document.exportedAt)}`, format);
}

export function fleetToPrint(scope: TeamScope, url: string, filter: FleetFilter): Promise<ExportDocument> {
  return fleetDocument(scope, url, filter, OUTLINED);
}

export async function exportRollout(
  scope: TeamScope,
  id: string,
  format: Format,
  url: string,
): Promise<File> {
  // Its outline lists every task, unlike a fleet's.
  const document = await rolloutDocument(scope, id, url, {
    part: format === 'md' ? {} : WRITERS[format].reads,
  });
  return fileOf(document, `rollout-to-${document.rollout.target}-${dayOf(document.exportedAt)}`, format);
}

/** `wave` is its id or its name. */
export async function exportChangeRequest(
  scope: TeamScope,
  id: string,
  wave: string,
  url: string,
): Promise<File> {
  const document = await rolloutDocument(scope, id, url, { wave });
  return fileOf(
    document,
    `change-request-${document.rollout.waves[0]?.name}-to-${document.rollout.target}`,
    'md',
  );
}

/** The rollout, or with `wave` its change request. */
export async function rolloutToPrint(
  scope: TeamScope,
  id: string,
  url: string,
  wave?: string,
): Promise<Outline> {
  return outlineOf(await rolloutDocument(scope, id, url, { wave }));
}

async function fileOf(document: ExportDocument, name: string, format: Format): Promise<File> {
  return fileIn(format, name, await WRITERS[format].write(document));
}

export function fileIn(format: Format, name: string, content: BlobPart): File {
  const { type } = WRITERS[format];
  return new File([content], `${name.replace(/[^\w.]+/g, '-')}.${format}`, { type });
}
