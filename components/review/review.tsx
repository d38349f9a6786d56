'use client';

import { useCallback, useDeferredValue, useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { DismissDialog } from '@/components/findings/finding-details';
import type { ShownFinding } from '@/components/findings/shown-finding';
import { useHashState } from '@/components/ui/use-hash-state';
import { useHotkeys } from '@/components/ui/use-hotkeys';
import { useHydrated } from '@/components/ui/use-hydrated';
import { useWideScreen } from '@/components/ui/use-wide-screen';
import { groupBy } from '@/lib/platform/collections';
import type { Answer } from '@/lib/platform/database/types';
import { counted } from '@/lib/platform/wording';
import { LinePane } from './line-pane';
import { LineRow } from './line-row';
import { isDecided, takes, type Line } from './lines';
import { ReviewBar } from './review-bar';
import { useFollowCurrent } from './use-follow-current';
import { useReview } from './use-review';

interface Props {
  lines: Line[];
  cluster: { id: string; name: string };
  editable: boolean;
  /** Where to go once all is decided. */
  next: string;
}

const FIRST_ROWS = 25;

/** A short list, worked like an inbox: one key answers the current line and moves on to the next undecided one. */
export function Review({ lines: stored, cluster, editable: mayEdit, next: nextHref }: Props): ReactNode {
  const { lines, answer, undo } = useReview(stored, cluster.id);
  const [firstKey] = useState(
    (stored.find((line) => line.finding?.state === 'open' || !isDecided(line)) ?? stored[0])?.key,
  );
  const [currentKey, setCurrentKey] = useHashState(firstKey);
  const [selection, setSelection] = useState<string[]>([]);
  const [forCluster, setForCluster] = useState(false);
  const [dismissing, setDismissing] = useState<ShownFinding | null>(null);
  const hydrated = useHydrated();
  const editable = hydrated && mayEdit;
  const isWide = useWideScreen();

  const at = Math.max(
    0,
    lines.findIndex((line) => line.key === currentKey),
  );
  const current = lines[at];
  // The server draws what fills the first screens. The rest follows without holding up a key press.
  const isWhole = useDeferredValue(hydrated);
  const drawn = new Set(isWhole ? lines : lines.slice(0, FIRST_ROWS));
  const list = useFollowCurrent(isWhole ? current?.key : undefined, firstKey);
  const selected = lines.filter((line) => selection.includes(line.key));
  const toggle = useCallback(
    (key: string) =>
      setSelection((keys) => (keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key])),
    [],
  );

  function answerCurrent(given: Answer | null, reason?: string): void {
    if (!current) return;
    if (given === 'unaffected' && current.finding?.state === 'open') return setDismissing(current.finding);
    if (takes(current, given)) answer([current], given, { forCluster, reason });
    const next = [...lines.slice(at + 1), ...lines.slice(0, at)].find(
      (line) => !isDecided(line) && line.optional === current.optional,
    );
    if (given && reason === undefined && next) setCurrentKey(next.key);
  }
  function answerSelected(given: Answer | null): void {
    const [able, unable] = [
      selected.filter((line) => takes(line, given)),
      selected.filter((line) => !takes(line, given)),
    ];
    answer(able, given, { forCluster });
    setSelection([]);
    if (unable.length > 0)
      toast(
        `${counted(unable.length, 'finding')} left as before. A finding is dismissed on its own, with a reason.`,
      );
  }
  const answerKey = (given: Answer) => () => (selected.length > 0 ? answerSelected : answerCurrent)(given);
  const move = (by: number) => () => setCurrentKey((lines[at + by] ?? current)?.key);
  useHotkeys({
    j: move(1),
    k: move(-1),
    ...(editable && {
      a: answerKey('affects'),
      d: answerKey('unaffected'),
      n: answerKey('unsure'),
      c: () => document.querySelector<HTMLElement>('article textarea')?.focus(),
      x: () => current && toggle(current.key),
      z: undo,
      Escape: () => setSelection([]),
    }),
  });

  const pane = current && (
    <LinePane
      line={current}
      cluster={cluster.name}
      editable={editable}
      forCluster={forCluster}
      onForCluster={setForCluster}
      onAnswer={answerCurrent}
    />
  );
  return (
    <div>
      <ReviewBar
        lines={lines.filter((line) => !line.optional)}
        next={nextHref}
        editable={editable}
        selected={selected.length}
        onSelect={setSelection}
        onAnswer={answerSelected}
      />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <div ref={list} className="card min-w-0 overflow-clip">
          {[...groupBy(lines, (line) => line.group)].map(([group, ofGroup]) => (
            <section key={group} aria-label={group} className="not-first:border-t">
              <h2 className="bg-sunken text-muted flex justify-between gap-3 border-b px-3 py-1.5 text-xs font-semibold">
                {group}{' '}
                <span className="font-normal whitespace-nowrap">
                  {ofGroup.filter(isDecided).length} of {ofGroup.length}
                </span>
              </h2>
              <ul className="divide-y">
                {ofGroup
                  .filter((line) => drawn.has(line))
                  .map((line) => (
                    <LineRow
                      key={line.key}
                      line={line}
                      current={line === current}
                      selected={mayEdit ? selection.includes(line.key) : undefined}
                      onOpen={setCurrentKey}
                      onSelect={toggle}
                    >
                      {!isWide && line === current && pane}
                    </LineRow>
                  ))}
              </ul>
            </section>
          ))}
        </div>
        {isWide && (
          <div
            key={current?.key}
            className="card sticky top-24 max-h-[calc(100vh-7rem)] min-w-0 overflow-y-auto p-4 max-lg:hidden"
          >
            {pane}
          </div>
        )}
      </div>
      {dismissing && <DismissDialog finding={dismissing} onClose={() => setDismissing(null)} />}
    </div>
  );
}
