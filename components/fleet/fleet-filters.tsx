'use client';

import type { ReactNode } from 'react';
import { Select } from '@/components/ui/inputs';
import { useQueryState } from '@/components/ui/query-state';
import { SearchBox } from '@/components/ui/search-box';
import type { Fleet } from '@/lib/plans/fleet';

export function FleetFilters({
  environments,
  labels,
}: Pick<Fleet['all'], 'environments' | 'labels'>): ReactNode {
  const query = useQueryState();
  const choice = (name: string, any: string, values: string[]): ReactNode =>
    (values.length > 0 || query.get(name)) && (
      <Select
        aria-label={any.replace('Any', 'Filter by')}
        className="max-w-48 min-w-0 max-sm:flex-1 max-sm:basis-32"
        value={query.get(name)}
        onChange={(event) => query.set({ [name]: event.target.value })}
      >
        <option value="">{any}</option>
        {[...new Set([...values, query.get(name)])].filter(Boolean).map((value) => (
          <option key={value}>{value}</option>
        ))}
      </Select>
    );
  return (
    <div className="flex flex-wrap gap-2">
      <SearchBox label="Filter by name" placeholder="Filter by name" />
      {choice('environment', 'Any environment', environments)}
      {choice('label', 'Any label', labels)}
    </div>
  );
}
