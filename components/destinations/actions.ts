'use server';

import { asMember, type Outcome } from '@/lib/auth/guards';
import { inBackground } from '@/lib/background/background';
import { changeDestination, removeDestination, testDestination } from '@/lib/destinations/commands';
import { askAgain } from '@/lib/destinations/confirmation';
import { destinationChangeSchema, destinationSchema } from '@/lib/destinations/schema';
import { id } from '@/lib/platform/fields';

/** Gives a webhook's secret. */
export async function addDestinationAction(team: string, input: unknown): Promise<Outcome<string | null>> {
  return asMember(
    team,
    async (scope) => (await inBackground('addDestination', scope, destinationSchema.parse(input))).secret,
  );
}

export async function changeDestinationAction(team: string, input: unknown): Promise<Outcome> {
  return asMember(team, (scope) => {
    const change = destinationChangeSchema.extend({ id }).parse(input);
    return changeDestination(scope, change.id, change);
  });
}

export async function removeDestinationAction(team: string, destinationId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => removeDestination(scope, id.parse(destinationId)));
}

export async function resendDestinationLinkAction(team: string, destinationId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => askAgain(scope, id.parse(destinationId), ['confirmed']));
}

export async function testDestinationAction(
  team: string,
  destinationId: unknown,
): Promise<Outcome<{ delivered: boolean; answer: string }>> {
  return asMember(team, (scope) => testDestination(scope, id.parse(destinationId)));
}
