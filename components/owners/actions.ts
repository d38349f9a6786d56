'use server';

import { asMember, type Outcome } from '@/lib/auth/guards';
import { publicUrl } from '@/lib/auth/visitor';
import { inBackground } from '@/lib/background/background';
import { correctionSchema, linkSchema, ownerLabelField } from '@/lib/owners/schema';
import { paths } from '@/lib/platform/paths';
import { createLink } from '@/lib/teams/links';

export async function setOwnerLabelAction(team: string, label: unknown): Promise<Outcome> {
  return asMember(team, (scope) => inBackground('setOwnerLabel', scope, ownerLabelField.parse(label)));
}

export async function correctOwnerAction(team: string, input: unknown): Promise<Outcome> {
  return asMember(team, (scope) => inBackground('correctOwner', scope, correctionSchema.parse(input)));
}

/** Gives the link. */
export async function createOwnerLinkAction(team: string, input: unknown): Promise<Outcome<string>> {
  return asMember(
    team,
    async (scope) =>
      (await publicUrl()) + paths.shared(await createLink(scope, 'owner', linkSchema.parse(input))),
  );
}
