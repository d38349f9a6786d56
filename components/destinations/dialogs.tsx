'use client';

import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTeam } from '@/components/teams/team-context';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copy';
import { Dialog, FormDialog } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import { Checkbox, InputField, Options, SelectField } from '@/components/ui/inputs';
import {
  EVENT_LABELS,
  EVENT_TYPES,
  KIND_LABELS,
  type Destination,
  type DestinationKind,
  type EventType,
} from '@/lib/destinations/model';
import { addDestinationAction, changeDestinationAction, removeDestinationAction } from './actions';

const TARGETS: Record<DestinationKind, { label: string; hint: string; name: string }> = {
  slack: {
    label: 'Webhook URL',
    hint: 'In your Slack app, turn on Incoming Webhooks and add one for the channel.',
    name: '#platform',
  },
  teams: {
    label: 'Workflow URL',
    hint: 'In the channel, open Workflows and choose “Send webhook alerts to a channel”.',
    name: 'Platform channel',
  },
  webhook: { label: 'URL', hint: 'It gets JSON, signed as Standard Webhooks says.', name: 'Ticket bot' },
  email: {
    label: 'E-mail address',
    hint: 'It first gets a link to confirm, and nothing else until then.',
    name: 'Platform list',
  },
};

export function AddDestinationDialog({ canMail }: { canMail: boolean }): ReactNode {
  const kinds = Object.entries(KIND_LABELS).filter(([one]) => canMail || one !== 'email');
  const { slug } = useTeam();
  const [kind, setKind] = useState<DestinationKind>('slack');
  const [secret, setSecret] = useState<string | null>(null);
  return (
    <Dialog
      title="Add a destination"
      description="It hears of what happens from now on. Its address is never shown again."
      trigger={
        <Button variant="primary">
          <Plus /> Add destination
        </Button>
      }
      onClose={() => setSecret(null)}
    >
      {(close) =>
        secret ? (
          <div role="status" className="space-y-2">
            <Copyable text={secret} what="the secret" />
            <p className="text-muted text-xs">
              Copy the secret now: it is not shown again. Your receiver checks signatures with it.
            </p>
          </div>
        ) : (
          <Form
            submit="Add"
            action={(fields, data) =>
              addDestinationAction(slug, { ...fields, events: data.getAll('events') })
            }
            onDone={(added) => (added.secret ? setSecret(added.secret) : close())}
          >
            <SelectField
              label="Kind"
              name="kind"
              value={kind}
              onChange={({ target }) => setKind(target.value as DestinationKind)}
            >
              <Options labels={Object.fromEntries(kinds)} />
            </SelectField>
            <InputField
              label={TARGETS[kind].label}
              hint={TARGETS[kind].hint}
              name="target"
              required
              autoComplete="off"
              spellCheck={false}
            />
            <InputField label="Name" name="name" required maxLength={60} placeholder={TARGETS[kind].name} />
            <EventChoice chosen={EVENT_TYPES} />
          </Form>
        )
      }
    </Dialog>
  );
}

type Named = Pick<Destination, 'id' | 'name'>;

export function EditDestinationDialog({
  id,
  name,
  events,
  revision,
}: Named & Pick<Destination, 'events' | 'revision'>): ReactNode {
  const { slug } = useTeam();
  return (
    <FormDialog
      title={`Edit ${name}`}
      description="For another address or a new secret, add a destination and remove this one."
      trigger={
        <Button variant="quiet" aria-label={`Edit ${name}`}>
          Edit
        </Button>
      }
      submit="Save"
      seen={revision}
      action={(fields, data, seen) =>
        changeDestinationAction(slug, {
          id,
          name: fields.name,
          events: data.getAll('events'),
          revision: seen,
        })
      }
    >
      <InputField label="Name" name="name" required maxLength={60} defaultValue={name} />
      <EventChoice chosen={events} />
    </FormDialog>
  );
}

export function RemoveDestinationDialog({ id, name }: Named): ReactNode {
  const { slug } = useTeam();
  return (
    <FormDialog
      title={`Remove ${name}?`}
      description="Its address and its log are deleted. To stop it for a while, pause it instead."
      trigger={
        <Button variant="quiet" aria-label={`Remove ${name}`}>
          Remove
        </Button>
      }
      submit="Remove"
      variant="danger"
      action={() => removeDestinationAction(slug, id)}
    />
  );
}

function EventChoice({ chosen }: { chosen: EventType[] }): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">Tell it of</legend>
      {EVENT_TYPES.map((type) => (
        <label key={type} className="flex min-h-7 items-center gap-2">
          <Checkbox name="events" value={type} defaultChecked={chosen.includes(type)} />
          {EVENT_LABELS[type]}
        </label>
      ))}
    </fieldset>
  );
}
