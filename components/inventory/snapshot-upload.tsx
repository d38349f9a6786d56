'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { changesOf, isSurprising, remarkOn } from '@/components/findings/outcome';
import { attempt, postFiles, type Result } from '@/components/ui/attempt';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { FileDrop } from '@/components/ui/file-drop';
import { Form } from '@/components/ui/form';
import { Checkbox, Textarea } from '@/components/ui/inputs';
import { Notice } from '@/components/ui/notice';
import { CodeText } from '@/components/ui/prose';
import type { SnapshotOutcome } from '@/lib/findings/model';
import { isHistory } from '@/lib/inventory/over-time/model';
import { counted } from '@/lib/platform/wording';
import type { Distribution } from '@/lib/products/distributions';
import { SnapshotCommands } from './snapshot-commands';

export interface UploadProps {
  /** Where to post the files. */
  href: string;
  distribution: Distribution;
}

const WHAT_IS_KEPT = 'Pilotage keeps only the facts that its rules read. The files are never stored.';

export function SnapshotDialog({ trigger, ...props }: UploadProps & { trigger?: ReactNode }): ReactNode {
  return (
    <Dialog
      large
      title="Add a snapshot"
      description={`Snapshots add up. ${WHAT_IS_KEPT}`}
      trigger={
        trigger ?? (
          <Button data-command="Add a snapshot">
            <Upload /> Add snapshot
          </Button>
        )
      }
    >
      {(close) => <SnapshotUpload {...props} onDone={close} />}
    </Dialog>
  );
}

export function SnapshotUpload({ href, distribution, onDone }: UploadProps & { onDone?(): void }): ReactNode {
  const router = useRouter();
  const [complete, setComplete] = useState(false);
  const [error, setError] = useState<string | null>(null);

  async function send(files: FormData): Promise<Result> {
    const result = await attempt(() =>
      postFiles<SnapshotOutcome>(complete ? `${href}?complete=true` : href, files),
    );
    if (!result.ok) return result;
    announce(result.value);
    router.refresh();
    onDone?.();
    return result;
  }
  async function sendDropped(files: FormData): Promise<void> {
    const result = await send(files);
    setError(result.ok ? null : result.message);
  }
  function sendPasted({ text = '' }: Record<string, string>): Promise<Result> {
    const files = new FormData();
    files.append('file', new File([text], 'pasted'));
    return send(files);
  }

  return (
    <div className="space-y-4">
      <SnapshotCommands distribution={distribution} />
      <div className="space-y-2">
        <p className="font-medium">2. Add what it wrote.</p>
        <label className="flex items-start gap-2">
          <Checkbox
            className="mt-0.5"
            checked={complete}
            onChange={(event) => setComplete(event.target.checked)}
          />
          <span>
            It covers every namespace,{' '}
            <span className="text-muted">so an object that is missing from it counts as gone.</span>
          </span>
        </label>
        <FileDrop
          label="Snapshot files"
          hint="kubectl output, manifests, Helm, kubeadm and kubelet files, metrics. Up to 100 MB."
          onFiles={sendDropped}
        />
        {error && (
          <Notice tone="danger" role="alert">
            <CodeText>{error}</CodeText>
          </Notice>
        )}
        <Disclosure summary="Or paste it">
          <Form submit="Add what I pasted" action={sendPasted}>
            <Textarea
              name="text"
              aria-label="Pasted output"
              required
              spellCheck={false}
              className="field-sizing-fixed! h-32 font-mono text-xs"
            />
          </Form>
        </Disclosure>
      </div>
    </div>
  );
}

function announce(outcome: SnapshotOutcome): void {
  const { effect, gaps } = outcome;
  const description = remarkOn(outcome);
  if (isHistory(effect))
    return void toast.warning('Snapshot kept as history.', { description, duration: 10_000 });
  const changes = changesOf(outcome).map(
    ({ label, summaries }) => `${summaries.length} ${label.toLowerCase()}`,
  );
  const added = `Snapshot added. Findings: ${changes.join(', ') || 'no change'}.`;
  const [gap] = gaps;
  const unread = gap && `${counted(gaps.length, 'part')} could not be read. ${gap.file}: ${gap.reason}`;
  if (!unread && !isSurprising(outcome)) return void toast.success(added, { description });
  toast.warning(added, {
    description: <CodeText>{[description, unread].filter(Boolean).join('\n')}</CodeText>,
    duration: 10_000,
  });
}
