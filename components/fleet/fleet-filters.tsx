'use client';

import type { ReactNode } from 'react';
import { Select } from '@/components/ui/inputs';
import { useQueryState } from '@/components/ui/query-state';
import { SearchBox } from '@/components/ui/search-box';
import type { Choices } from '@/lib/plans/fleet-filter';
import { DISTRIBUTIONS } from '@/lib/products/distributions';

const DISTRIBUTION_LABELS = new Map(Object.entries(DISTRIBUTIONS).map(([id, { label }]) => [id, label]));

export function FleetFilters({
  environments,
  labels,
  distributions,
  minors,
  owners,
}: Choices & { owners: string[] }): ReactNode {
  const query = useQueryState();
  const choice = (name: string, any: string, values: string[], titles?: Map<string, string>): ReactNode =>
    (values.length > 0 || query.get(name)) && (
      <Select
        aria-label={any.replace('Any', 'Filter by')}
        className="min-w-0 max-sm:flex-1 max-sm:basis-32 sm:max-w-48"
        value={query.get(name)}
        onChange={(event) => query.set({ [name]: event.target.value })}
      >
        <option value="">{any}</option>
        {[...new Set([...values, query.get(name)])].filter(Boolean).map((value) => (
          <option key={value} value={value}>
            {titles?.get(value) ?? value}
          </option>
        ))}
      </Select>
    );
  return (
    <div className="flex flex-wrap gap-2">
      <SearchBox label="Filter by name" placeholder="Filter by name" />
      {choice('environment', 'Any environment', environments)}
      {choice('label', 'Any label', labels)}
      {choice(
        'distribution',
        'Any distribution',
        distributions.length > 1 ? distributions : [],
        DISTRIBUTION_LABELS,
      )}
      {choice('version', 'Any version', minors.length > 1 ? minors : [])}
      {choice('owner', 'Any workload owner', owners)}
    </div>
  );
}
