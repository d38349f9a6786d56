'use client';

import type { ReactNode } from 'react';
import { unpack, type Packed } from '@/components/ui/packed';
import { Table } from '@/components/ui/table';
import type { DependencyChange } from '@/lib/catalog/changelog/model';

export function DependencyTable({ changes }: { changes: Packed<DependencyChange[]> }): ReactNode {
  // Upgrades are what an operator looks for. Hundreds of modules come and go.
  const rank = ({ from, to }: DependencyChange): number => (to ? (from ? 0 : 1) : 2);
  return (
    <Table stacks label="Dependencies" columns={['Module', 'Before', 'After']}>
      {unpack(changes)
        .toSorted((a, b) => rank(a) - rank(b))
        .map(({ module, from, to }) => (
          <tr key={module} className="font-mono text-xs wrap-anywhere md:*:min-w-22">
            <td className="max-md:w-full">{module}</td>
            <td className="text-muted">{from ?? 'not used'}</td>
            <td className="max-md:before:content-['→_']">{to ?? 'removed'}</td>
          </tr>
        ))}
    </Table>
  );
}
