'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTeam } from '@/components/teams/team-context';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { InputField, TextareaField } from '@/components/ui/inputs';
import { Section } from '@/components/ui/page';
import type { OwnAddon } from '@/lib/inventory/own-addons/queries';
import { counted } from '@/lib/platform/wording';
import { removeOwnAddonAction, saveOwnAddonAction } from './actions';

/** `running` are the products that the page's clusters show. */
export function OwnAddons({ addons, running }: { addons: OwnAddon[]; running: string[] }): ReactNode {
  const { canWork } = useTeam();
  const declare = (
    <Button data-command="Declare an add-on of our own">
      <Plus /> Declare add-on
    </Button>
  );
  return (
    <Section
      id="own"
      title="Our own add-ons"
      hint="Those that we declare are recognised, checked and planned like the built-in ones."
      actions={canWork && <OwnAddonDialog addon={{}} trigger={declare} />}
    >
      <ul className="card divide-y empty:hidden">
        {addons
          .toSorted((a, b) => Number(a.hidden) - Number(b.hidden))
          .map((addon) => (
            <Row key={addon.id} addon={addon} isRunning={running.includes(addon.id)} />
          ))}
      </ul>
    </Section>
  );
}

function Row({ addon, isRunning }: { addon: OwnAddon; isRunning: boolean }): ReactNode {
  const { slug, canWork } = useTeam();
  const { id, name, images, charts, versions, hidden, revision } = addon;
  const signs = [...images, ...charts].filter((each) => each !== name);
  const [remove, result] = hidden
    ? ['Unhide', 'It is listed as not recognised again.']
    : ['Remove', 'It is no longer checked. Plans keep any ticks and comments that its upgrades have.'];
  const button = (verb: string): ReactNode => (
    <Button variant="quiet" aria-label={`${verb} ${name}`}>
      {verb}
    </Button>
  );
  return (
    <li className="flex flex-wrap items-center gap-2 py-1.5 pr-2 pl-4">
      <span className="min-w-0 flex-1 basis-48 py-1 wrap-anywhere">
        <span className="font-medium">{name}</span>{' '}
        <span className="text-muted">
          {(hidden ? signs : [...signs, counted(versions.length, 'version')]).join(' · ')}
        </span>{' '}
        {hidden ? <Badge>Hidden</Badge> : !isRunning && <Badge tone="warning">Not on these clusters</Badge>}
      </span>
      {canWork && (
        <span className="flex">
          {!hidden && <OwnAddonDialog addon={addon} trigger={button('Edit')} />}
          <FormDialog
            title={`${remove} ${name}?`}
            description={result}
            trigger={button(remove)}
            submit={remove}
            variant={hidden ? undefined : 'danger'}
            seen={revision}
            action={(_, __, seen) => removeOwnAddonAction(slug, id, seen)}
          />
        </span>
      )}
    </li>
  );
}

/** With no id, `addon` is what the fields of a new one start from. */
export function OwnAddonDialog({
  addon,
  trigger,
}: {
  addon: Partial<OwnAddon>;
  trigger: ReactNode;
}): ReactNode {
  const { slug } = useTeam();
  const { id, name, images, charts, versions, source } = addon;
  return (
    <FormDialog
      title={id ? 'Edit the add-on' : 'Declare an add-on'}
      description="Every cluster that runs it is checked against these versions."
      trigger={trigger}
      submit="Save add-on"
      draft={`add-on ${id ?? `new ${name ?? ''}`}`}
      seen={addon.revision}
      action={(fields, _, revision) => saveOwnAddonAction(slug, { ...fields, id, revision })}
    >
      <InputField label="Name" name="name" required maxLength={80} defaultValue={name} autoComplete="off" />
      <InputField
        label="Images"
        name="images"
        hint="Those whose tag is its version, with commas between them. Any registry or mirror matches."
        placeholder="acme/widget-operator"
        defaultValue={images?.join(', ')}
        autoComplete="off"
      />
      <InputField
        label="Helm charts"
        name="charts"
        hint="Their app version counts, and not their own."
        defaultValue={charts?.join(', ')}
        autoComplete="off"
      />
      <TextareaField
        label="Versions"
        name="versions"
        hint="One a line, with the Kubernetes versions that it supports. Any other is not checked."
        placeholder={'1.4: 1.29 - 1.32\n1.5: 1.31+'}
        defaultValue={versions?.map(({ version, kubernetes }) => `${version}: ${kubernetes}`).join('\n')}
      />
      <InputField
        label="Source (optional)"
        name="source"
        type="url"
        placeholder="https://"
        defaultValue={source ?? ''}
      />
    </FormDialog>
  );
}
