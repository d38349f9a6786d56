'use client';

import { clsx } from 'clsx';
import { Fragment, useRef, useState, useTransition, type ReactNode, type SubmitEvent } from 'react';
import { attempt, type Result } from './attempt';
import { Button, type Look } from './button';
import { Notice } from './notice';
import { useHydrated } from './use-hydrated';
import { useTypedFields } from './use-typed-fields';

export interface FormProps<T, Seen = undefined> {
  /** Gets the form's text fields by name, and `seen` as it was when the fields were drawn. */
  action(fields: Record<string, string>, data: FormData, seen: Seen): Promise<Result<T>>;
  /**
   * The revision of what the form changes, as the page has it now. After a conflict the fields are drawn anew, with
   * what the person typed laid over them, and the next try is against that.
   */
  seen?: Seen;
  /** Names what the form is about. What is typed is then kept until it is saved or cancelled. Not for secrets. */
  draft?: string;
  onCancel?(): void;
  onDone?(value: T, form: HTMLFormElement): void;
  submit: string;
  /** For where “Cancel” could be taken for the deed itself. */
  decline?: string;
  variant?: Look['variant'];
  /** Stands beside the submit button. */
  beside?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** Shows a refusal in place, and keeps what was typed. */
export function Form<T, Seen = undefined>({
  action,
  seen,
  draft,
  onCancel,
  onDone,
  submit,
  decline = 'Cancel',
  variant = 'primary',
  beside,
  wide,
  children,
}: FormProps<T, Seen>): ReactNode {
  const [error, setError] = useState<string | null>(null);
  const [pending, startTransition] = useTransition();
  const hydrated = useHydrated();
  const element = useRef<HTMLFormElement>(null);
  const [drawn, setDrawn] = useState({ seen, round: 0, inConflict: false });
  if (drawn.inConflict && JSON.stringify(seen) !== JSON.stringify(drawn.seen))
    setDrawn({ seen, round: drawn.round + 1, inConflict: false });
  const typed = useTypedFields(element, draft, drawn.round);

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    // React passes a dialog's events on to whatever form rendered it.
    event.stopPropagation();
    if (pending) return;
    const form = event.currentTarget;
    const data = new FormData(form);
    const fields = [...data].filter((field): field is [string, string] => typeof field[1] === 'string');
    typed.remember();
    startTransition(async () => {
      const result = await attempt(() => action(Object.fromEntries(fields), data, drawn.seen as Seen));
      setError(result.ok ? null : result.message);
      if (!result.ok) return setDrawn({ ...drawn, inConflict: result.code === 'conflict' });
      typed.forget();
      startTransition(() => onDone?.(result.value, form));
    });
  }
  function cancel(): void {
    typed.forget();
    onCancel?.();
  }

  return (
    <form ref={element} method="post" onSubmit={onSubmit} onChange={typed.remember} className="space-y-3">
      <Fragment key={drawn.round}>{children}</Fragment>
      {error && (
        <Notice tone="danger" role="alert">
          {error}
        </Notice>
      )}
      {typed.overtaken.length > 0 && (
        <Notice tone="warning" role="status">
          {typed.overtaken.map(({ label, now }) => (
            <p key={label} className="max-h-40 overflow-y-auto whitespace-pre-wrap">
              {label} is now {now ? `“${now}”` : 'empty'}.
            </p>
          ))}
          <p>Going on replaces that with yours.</p>
        </Notice>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        {typed.resumed && <span className="text-muted mr-auto text-xs">Your draft, from earlier</span>}
        {beside}
        {onCancel && (
          <Button variant="quiet" onClick={cancel}>
            {decline}
          </Button>
        )}
        <Button
          type="submit"
          variant={variant}
          disabled={!hydrated}
          aria-busy={pending}
          className={clsx('aria-busy:opacity-60', wide && 'mt-1 w-full')}
        >
          {submit}
        </Button>
      </div>
    </form>
  );
}
