import type { ReactNode } from 'react';
import { AnswerButtons } from '@/components/discussion/answer-buttons';
import { Button, ButtonLink } from '@/components/ui/button';
import { KeyLegend } from '@/components/ui/key';
import { ProgressBar } from '@/components/ui/progress';
import type { Answer } from '@/lib/platform/database/types';
import { isDecided, type Line } from './lines';
import { OnlyFor, type OnlyForProps } from './only-for';

const KEYS = [
  ['j', 'next'],
  ['k', 'previous'],
  ['o', 'open'],
  ['a', 'affects'],
  ['d', "doesn't"],
  ['n', 'not sure'],
  ['c', 'comment'],
  ['x', 'select'],
  ['z', 'undo'],
] as const;

interface Props extends OnlyForProps {
  lines: Line[];
  next: string;
  editable: boolean;
  selected: number;
  onSelect(lines: Line[]): void;
  onAnswer(answer: Answer | null): void;
}

/** Above the list: how far the review is and its keys, or what to do with the selected lines. */
export function ReviewBar({
  lines,
  next,
  editable,
  selected,
  onSelect,
  onAnswer,
  ...onlyFor
}: Props): ReactNode {
  const undecided = lines.filter((line) => !isDecided(line));
  const decided = lines.length - undecided.length;
  return (
    <div className="bg-page sticky top-0 z-20 flex min-h-11 flex-wrap items-center gap-x-3 gap-y-1 py-1.5 md:top-12">
      <ProgressBar label="Review" value={decided} max={lines.length} className="w-14 sm:w-24" />
      <p role="status" className="font-medium tabular-nums">
        {decided} of {lines.length} decided
      </p>
      {selected > 0 ? (
        <div role="group" aria-label="Selected entries" className="flex flex-wrap items-center gap-2">
          <span className="text-muted">{selected} selected:</span>
          <AnswerButtons chosen={null} onChoose={onAnswer} />
          <OnlyFor {...onlyFor} />
          <Button variant="quiet" size="sm" onClick={() => onSelect([])}>
            Clear
          </Button>
        </div>
      ) : undecided.length === 0 ? (
        <ButtonLink variant="primary" size="sm" className="px-2.5" href={next}>
          Go to the checklist
        </ButtonLink>
      ) : (
        editable && (
          <Button variant="quiet" size="sm" onClick={() => onSelect(undecided)}>
            Select the undecided
          </Button>
        )
      )}
      <KeyLegend keys={KEYS.slice(0, editable ? undefined : 3)} />
    </div>
  );
}
