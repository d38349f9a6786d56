'use client';

import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTeam } from '@/components/teams/team-context';
import { Button } from '@/components/ui/button';
import { FormDialog, RemovalDialog } from '@/components/ui/dialog';
import { Checkbox, InputField, Options, SelectField } from '@/components/ui/inputs';
import { SecretDialog } from '@/components/ui/secret-dialog';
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
  return (
    <SecretDialog
      kind="secret"
      title="Add a destination"
      description="It hears of what happens from now on. Its address is never shown again."
      trigger={
        <Button variant="primary">
          <Plus /> Add destination
        </Button>
      }
      submit="Add"
      action={(fields, data) => addDestinationAction(slug, { ...fields, events: data.getAll('events') })}
      next={<p>Your receiver checks each message’s signature with it.</p>}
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
    </SecretDialog>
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
    <RemovalDialog
      verb="Remove"
      name={name}
      description="Its address and its log are deleted. To stop it for a while, pause it instead."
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
