import type { ReactNode } from 'react';
import { FoldedNotice } from '@/components/ui/notice';
import { CodeText } from '@/components/ui/prose';
import type { NotChecked } from '@/lib/checks/model';
import { listed } from '@/lib/platform/wording';

export function NotCheckedList({ gaps }: { gaps: NotChecked[] }): ReactNode {
  return (
    <ul className="space-y-1.5 wrap-anywhere">
      {gaps.map(({ area, reason }, index) => (
        <li key={index}>
          <span className="text-ink font-medium">{area}:</span>{' '}
          <span className="text-muted">
            <CodeText>{reason}</CodeText>
          </span>
        </li>
      ))}
    </ul>
  );
}

/** Names every gap, with how to close each one a click away. */
export function NotCheckedNotice({
  gaps,
  children,
}: {
  gaps: NotChecked[];
  children?: ReactNode;
}): ReactNode {
  if (gaps.length === 0) return null;
  const areas = listed(
    [
      ...new Set(
        gaps.map(({ area }) => area.replace(/^[A-Z](?=[a-z]+\b)(?!elm)/, (first) => first.toLowerCase())),
      ),
    ],
    5,
  );
  return (
    <FoldedNotice title="Not checked:" summary={areas}>
      <NotCheckedList gaps={gaps} />
      {children}
    </FoldedNotice>
  );
}
