import type { ReactNode } from 'react';
import { CodeText } from '@/components/ui/prose';
import type { Evidence } from '@/lib/impact/model';

export function EvidenceList({ evidence, more = 0 }: { evidence: Evidence[]; more?: number }): ReactNode {
  return (
    <ul aria-label="Evidence" className="divide-y rounded-md border text-xs">
      {evidence.map(({ object, detail, file }, index) => (
        <li key={index} className="px-2.5 py-1.5 wrap-anywhere">
          <span className="block font-mono font-medium">{object}</span>{' '}
          <span className="text-muted">
            <CodeText>{detail}</CodeText>
            {file && file !== object && ` · ${file}`}
          </span>
        </li>
      ))}
      {more > 0 && (
        <li className="text-muted px-2.5 py-1.5">
          And {more.toLocaleString('en')} more, which the API lists.
        </li>
      )}
    </ul>
  );
}
