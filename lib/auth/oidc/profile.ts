import * as z from 'zod';
import type { OidcSettings } from '@/lib/platform/settings-access';
import { emailAddress } from '@/lib/platform/fields';
import { nameSchema } from '../schema';

/** `isPartial`: the userinfo endpoint failed, so these are only the ID token's. */
export type Claims = Record<string, unknown> & { isPartial?: boolean };

export interface Profile {
  issuer: string;
  subject: string;
  /** A label only. It never decides whose account this is. */
  email: string | null;
  name: string | null;
  /** Null: the provider did not say, which is not the same as none. */
  groups: string[] | null;
}

const identifying = z.object({ iss: z.string(), sub: z.string().regex(/^[^\0]{1,255}$/) });
const record = z.record(z.string(), z.unknown());

export function profileOf(claims: Claims, { issuer, groupsClaim }: OidcSettings): Profile {
  const { iss, sub } = identifying.parse(claims);
  if (iss.replace(/\/$/, '') !== issuer)
    throw new Error(`The provider calls itself ${iss}, but PILOTAGE_OIDC_ISSUER is ${issuer}`);
  const name = typeof claims.name === 'string' ? [...claims.name].slice(0, 40).join('') : null;
  return {
    issuer,
    subject: sub,
    email:
      emailAddress.safeParse(claims.email).data ??
      emailAddress.safeParse(claims.preferred_username).data ??
      null,
    name: (nameSchema.safeParse(claims).data ?? nameSchema.safeParse({ name }).data)?.name ?? null,
    groups: groupsIn(claims, groupsClaim),
  };
}

/** Most providers leave the claim out for someone in no group. Entra also does for someone in too many, and marks that. */
function groupsIn(claims: Claims, name: string): string[] | null {
  const given = claimAt(claims, name) ?? null;
  const isWithheld =
    claims.isPartial || claimAt(claims, `_claim_names.${name}`) || (name === 'groups' && claims.hasgroups);
  return given === null && isWithheld ? null : [given].flat().filter((group) => typeof group === 'string');
}

/** A claim's name may itself hold dots, as a URL does. Otherwise they lead into nested claims. */
function claimAt(claims: Record<string, unknown>, name: string): unknown {
  return (
    claims[name] ??
    name.split('.').reduce<unknown>((value, key) => record.safeParse(value).data?.[key], claims)
  );
}
