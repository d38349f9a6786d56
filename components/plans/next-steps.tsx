import type { ReactNode } from 'react';
import { SnapshotDialog, type UploadProps } from '@/components/inventory/snapshot-upload';
import { Section } from '@/components/ui/page';
import { CodeText } from '@/components/ui/prose';
import type { NextStep } from '@/lib/plans/next-steps';

export function NextSteps({
  steps,
  planHref,
  upload,
}: {
  steps: NextStep[];
  planHref: string | undefined;
  upload: UploadProps;
}): ReactNode {
  if (steps.length === 0) return null;
  return (
    <Section title="What to do next">
      <ol className="card marker:text-muted list-decimal space-y-1.5 py-2.5 pr-3 pl-8 wrap-anywhere">
        {steps.map(({ at, action, why }) => (
          <li key={action}>
            {at === 'snapshot' ? (
              <SnapshotDialog
                {...upload}
                trigger={
                  <button type="button" className="link font-medium">
                    {action}
                  </button>
                }
              />
            ) : (
              <a className="link font-medium" href={at === 'open-plan' ? planHref : `#${at}`}>
                <CodeText>{action}</CodeText>
              </a>
            )}
            <span className="text-muted block">{why}</span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
