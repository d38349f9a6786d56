import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';

const CONTROL =
  'bg-surface border-edge/60 placeholder:text-muted rounded-md text-ellipsis border focus-visible:-outline-offset-1 disabled:opacity-60';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={clsx(CONTROL, 'h-8 w-full px-2.5', className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      className={clsx(
        CONTROL,
        'block field-sizing-content max-h-80 min-h-16 w-full px-2.5 py-1.5',
        className,
      )}
      {...props}
    />
  );
}

/** The browser's own list, which is the best one on a phone. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={clsx('relative block', className)}>
      <select className={clsx(CONTROL, 'h-8 w-full appearance-none truncate pr-7 pl-2.5')} {...props} />
      <ChevronDown className="text-muted pointer-events-none absolute top-2 right-2" />
    </span>
  );
}

export function Checkbox({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <input
      type="checkbox"
      className={clsx('accent-accent size-4 shrink-0 enabled:cursor-pointer', className)}
      {...props}
    />
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  children(control: { id: string; 'aria-describedby'?: string }): ReactNode;
}

function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

type Labelled = Omit<FieldProps, 'children'>;

export function InputField({ label, hint, ...props }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Input {...control} {...props} />}
    </Field>
  );
}

export function TextareaField({ label, hint, ...props }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Textarea {...control} {...props} />}
    </Field>
  );
}

export function SelectField({ label, hint, ...props }: Labelled & ComponentProps<'select'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Select {...control} {...props} />}
    </Field>
  );
}

/** The options of a select, from a table of labels by value. */
export function Options({ labels }: { labels: Record<string, string> }): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
