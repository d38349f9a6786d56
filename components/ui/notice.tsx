import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { TONES, type Tone } from './badge';
import { Disclosure } from './disclosure';

const ICONS = {
  neutral: Info,
  accent: Info,
  danger: CircleAlert,
  warning: TriangleAlert,
  success: CircleCheck,
};

export function Notice({
  tone = 'neutral',
  children,
  className,
  ...props
}: { tone?: Tone } & ComponentProps<'div'>): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={clsx('flex gap-2.5 rounded-lg px-3 py-2.5', TONES[tone], className)} {...props}>
      <Icon className="mt-0.5" />
      <div className="text-ink min-w-0 flex-1 space-y-1 wrap-anywhere">{children}</div>
    </div>
  );
}

interface FoldedProps {
  title: string;
  summary: ReactNode;
  open?: boolean;
  className?: string;
  children: ReactNode;
}

/** A warning in one line, with why and what to do a click away. */
export function FoldedNotice({ title, summary, open, className, children }: FoldedProps): ReactNode {
  return (
    <Notice tone="warning" className={clsx('items-start py-1.5! [&>svg]:mt-1.5', className)}>
      <Disclosure
        open={open}
        summary={
          <span className="text-ink py-1 font-normal">
            <span className="font-semibold">{title}</span> {summary}
          </span>
        }
      >
        <div className="space-y-2 pb-1.5">{children}</div>
      </Disclosure>
    </Notice>
  );
}
