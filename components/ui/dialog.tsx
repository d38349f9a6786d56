'use client';

import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { Button } from './button';
import { Form, type FormProps } from './form';
import { useRescue } from './use-rescue';
import { TEXT_FIELDS } from './use-typed-fields';

interface DialogProps {
  title: string;
  description: ReactNode;
  /** The button that opens it. Without one it is open for as long as it is rendered. */
  trigger?: ReactNode;
  onClose?(): void;
  large?: boolean;
}

export function Dialog({
  title,
  description,
  trigger,
  onClose,
  large,
  children,
}: DialogProps & { children(close: () => void): ReactNode }): ReactNode {
  const [open, setOpen] = useState(!trigger);
  const content = useRef<HTMLDivElement>(null);
  const [typedIn] = useState(() => new Set<Element>());
  useRescue(content, () =>
    [...typedIn]
      .filter((field): field is HTMLInputElement => field.isConnected && field.matches(TEXT_FIELDS))
      .map((field) => field.value)
      .join('\n'),
  );

  function onOpenChange(next: boolean): void {
    typedIn.clear();
    setOpen(next);
    if (!next) onClose?.();
  }
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="bg-scrim fixed inset-0 z-40 flex items-start justify-center overflow-y-auto p-3 sm:py-[10vh]">
          <Radix.Content
            ref={content}
            onChange={({ target }) => typedIn.add(target)}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            className={clsx('card relative w-full p-5 shadow-xl', large ? 'max-w-2xl' : 'max-w-md')}
          >
            <Radix.Title className="pr-8 text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            <Radix.Description className="text-muted mt-1 mb-4 wrap-anywhere">
              {description}
            </Radix.Description>
            {children(() => onOpenChange(false))}
            <Radix.Close asChild>
              <Button variant="quiet" size="sm" aria-label="Close" className="absolute top-4 right-4">
                <X />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** A dialog that is one form, and closes when that succeeds. */
export function FormDialog<T, Seen = undefined>({
  title,
  description,
  trigger,
  onClose,
  large,
  onDone,
  onCancel,
  ...form
}: DialogProps & FormProps<T, Seen>): ReactNode {
  return (
    <Dialog {...{ title, description, trigger, onClose, large }}>
      {(close) => (
        <Form
          {...form}
          onCancel={() => {
            close();
            onCancel?.();
          }}
          onDone={(value, element) => {
            close();
            onDone?.(value, element);
          }}
        />
      )}
    </Dialog>
  );
}

interface RemovalProps
  extends Pick<DialogProps, 'description'>, Pick<FormProps<void>, 'action' | 'children'> {
  verb: 'Remove' | 'Revoke';
  name: string;
}

/** A row's button that asks before it takes that row's thing away. */
export function RemovalDialog({ verb, name, ...form }: RemovalProps): ReactNode {
  return (
    <FormDialog
      {...form}
      title={`${verb} ${name}?`}
      trigger={
        <Button variant="quiet" aria-label={`${verb} ${name}`}>
          {verb}
        </Button>
      }
      submit={verb}
      variant="danger"
    />
  );
}
