'use server';

import { asMember, type Outcome } from '@/lib/auth/guards';
import { id } from '@/lib/platform/fields';
import { createToken, revokeToken, takeOverToken, tokenSchema } from '@/lib/teams/tokens';

/** Gives the token. */
export async function createTokenAction(team: string, input: unknown): Promise<Outcome<string>> {
  return asMember(team, (scope) => createToken(scope, tokenSchema.parse(input)));
}

export async function takeOverTokenAction(team: string, tokenId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => takeOverToken(scope, id.parse(tokenId)));
}

export async function revokeTokenAction(team: string, tokenId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => revokeToken(scope, id.parse(tokenId)));
}
