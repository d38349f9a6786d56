import type { ReactNode } from 'react';
import { StandingNotice } from '@/components/mail/standing-notice';
import { Badge, type Tone } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Notice } from '@/components/ui/notice';
import { CodeText } from '@/components/ui/prose';
import { TimeAgo } from '@/components/ui/time';
import {
  EVENT_LABELS,
  EVENT_TYPES,
  KIND_LABELS,
  type Delivery,
  type Destination,
} from '@/lib/destinations/model';
import { counted, listed } from '@/lib/platform/wording';
import { PauseButton, ResendButton, TestButton } from './buttons';
import { EditDestinationDialog, RemoveDestinationDialog } from './dialogs';

export function DestinationCard({
  destination,
  canChange,
}: {
  destination: Destination;
  canChange: boolean;
}): ReactNode {
  const { id, name, kind, events, revision, paused, pausedBecause, createdBy, confirmation, deliveries } =
    destination;
  const failing = deliveries.find(({ state, attempts }) => state === 'pending' && attempts > 0);
  const topics = events.map((type) => EVENT_LABELS[type].toLowerCase());
  return (
    <li aria-label={name} className="card space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
          <h2 className="font-semibold">
            {name} <Badge className="ml-1">{KIND_LABELS[kind]}</Badge>
          </h2>
          <p className="text-muted mt-0.5 text-xs">
            Hears of {events.length === EVENT_TYPES.length ? 'everything' : listed(topics)}. Added by{' '}
            {createdBy.name}
            {createdBy.left && ', who has left'}.
          </p>
        </div>
        {canChange && (
          <div className="flex flex-wrap gap-1">
            {(!confirmation || confirmation.state === 'confirmed') && <TestButton {...{ id, name }} />}
            <PauseButton {...{ id, name, paused }} />
            <EditDestinationDialog {...{ id, name, events, revision }} />
            <RemoveDestinationDialog {...{ id, name }} />
          </div>
        )}
      </div>
      {paused && (
        <Notice tone="warning">
          <strong className="font-medium">Paused.</strong> {pausedBecause} When it is resumed, it hears what
          it missed and is still true.
        </Notice>
      )}
      {confirmation && !paused && (
        <StandingNotice {...confirmation}>{canChange && <ResendButton id={id} />}</StandingNotice>
      )}
      {failing && !paused && (
        <Notice tone="warning">{failing.answer} Pilotage keeps trying for a day.</Notice>
      )}
      <DeliveryLog deliveries={deliveries} />
    </li>
  );
}

const STATES: Record<Delivery['state'], { label: string; tone: Tone }> = {
  pending: { label: 'Waiting', tone: 'warning' },
  delivered: { label: 'Delivered', tone: 'success' },
  failed: { label: 'Not delivered', tone: 'danger' },
};

function DeliveryLog({ deliveries }: { deliveries: Delivery[] }): ReactNode {
  const [latest] = deliveries;
  if (!latest) return <p className="text-muted">Nothing has been sent yet.</p>;
  const summary = (
    <span>
      Delivery log{' '}
      <span className="font-normal">
        · last one {STATES[latest.state].label.toLowerCase()}, <TimeAgo at={latest.createdAt} />
      </span>
    </span>
  );
  return (
    <Disclosure summary={summary}>
      <ol aria-label="Deliveries" className="divide-y border-t">
        {deliveries.map(({ id, title, state, attempts, answer, createdAt }) => (
          <li key={id} className="flex items-start gap-3 py-2">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <CodeText>{title}</CodeText>
              <p className="text-muted text-xs">
                <TimeAgo at={createdAt} />
                {attempts > 1 && ` · ${counted(attempts, 'attempt')}`}
                {answer ? ` · ${answer}` : state === 'failed' && ' · Paused before it was sent.'}
              </p>
            </div>
            <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>
          </li>
        ))}
      </ol>
    </Disclosure>
  );
}
