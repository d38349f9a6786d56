'use client';

import { CalendarDays, CalendarSync, ChevronDown, Copy, Download, FileText, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem, MenuLink, MenuSeparator } from '@/components/ui/menu';
import type { Format } from '@/lib/exports/formats';
import { paths, withQuery } from '@/lib/platform/paths';
import { copyMarkdown } from './copy-markdown';

const FILES = { md: 'Markdown', xlsx: 'Excel workbook', csv: 'CSV', json: 'JSON' };

interface Props {
  /** The path of a plan, a rollout or a team. */
  base: string;
  /** A plan's `hop`, or the fleet's filters. */
  query?: Record<string, string | undefined>;
  label?: string;
  hasPrintView?: boolean;
  /** It has a page for a manager. */
  hasSummary?: boolean;
  /** The team whose calendar can be subscribed to. */
  team?: string;
}

export function ExportMenu({
  base,
  query = {},
  label = 'Export',
  hasPrintView = true,
  hasSummary,
  team,
}: Props): ReactNode {
  const hrefOf = (format: Format): string => withQuery(`${base}/export`, { ...query, format });

  return (
    <Menu
      trigger={
        <Button data-command={label}>
          {label} <ChevronDown />
        </Button>
      }
    >
      <MenuItem onSelect={() => void copyMarkdown(hrefOf('md'), 'the checklist')}>
        <Copy /> Copy for a GitHub issue
      </MenuItem>
      {hasPrintView && (
        <MenuLink href={withQuery(`${base}/print`, query)}>
          <Printer /> Print view
        </MenuLink>
      )}
      {hasSummary && (
        <MenuLink href={withQuery(`${base}/summary`, query)}>
          <FileText /> One-page summary
        </MenuLink>
      )}
      <MenuSeparator />
      {Object.entries(FILES).map(([format, name]) => (
        <MenuLink key={format} download href={hrefOf(format as Format)}>
          <Download /> {name}
        </MenuLink>
      ))}
      <MenuLink download href={hrefOf('ics')}>
        <CalendarDays /> Calendar (ICS)
      </MenuLink>
      {team && (
        <MenuLink href={`${paths.settings(team)}#calendar`}>
          <CalendarSync /> Subscribe to the calendar
        </MenuLink>
      )}
    </Menu>
  );
}
