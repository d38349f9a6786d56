'use client';

import { useState, type ReactNode } from 'react';
import { Button } from './button';
import { Copyable } from './copy';
import { Dialog } from './dialog';
import { Form, type FormProps } from './form';

interface Props extends Pick<FormProps<string | null>, 'action' | 'draft' | 'children'> {
  title: string;
  description: string;
  trigger: ReactNode;
  large?: boolean;
  kind: 'link' | 'token' | 'secret';
  submit?: string;
  /** Follows the secret, and says what to do with it. */
  next?: ReactNode;
}

/** A form that makes a secret, which is then shown once. If it makes none, the dialog closes. */
export function SecretDialog({ title, description, trigger, large, kind, next, ...form }: Props): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  return (
    <Dialog {...{ title, description, trigger }} large={large && !!secret} onClose={() => setSecret(null)}>
      {(close) =>
        secret ? (
          <div className="space-y-3">
            <div role="status" className="space-y-1.5">
              <p className="font-medium">Copy the {kind} now. It is not shown again.</p>
              <Copyable text={secret} what={`the ${kind}`} />
            </div>
            {next}
            <Button className="ml-auto flex!" onClick={close}>
              Done
            </Button>
          </div>
        ) : (
          <Form submit={`Create ${kind}`} {...form} onDone={(made) => (made ? setSecret(made) : close())} />
        )
      }
    </Dialog>
  );
}
