import * as z from 'zod';
import type { OidcSettings } from '@/lib/platform/settings-access';
import { emailAddress, nameSchema } from '../schema';

export interface Profile {
  issuer: string;
  subject: string;
  /** A label only. It never decides whose account this is. */
  email: string | null;
  name: string | null;
  groups: string[];
}

const identifying = z.object({ iss: z.string(), sub: z.string().regex(/^[^\0]{1,255}$/) });
const record = z.record(z.string(), z.unknown());

export function profileOf(claims: Record<string, unknown>, { issuer, groupsClaim }: OidcSettings): Profile {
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
    groups: [claimAt(claims, groupsClaim)].flat().filter((group) => typeof group === 'string'),
  };
}

/** A claim's name may itself hold dots, as a URL does. Otherwise they lead into nested claims. */
function claimAt(claims: Record<string, unknown>, name: string): unknown {
  return (
    claims[name] ??
    name.split('.').reduce<unknown>((value, key) => record.safeParse(value).data?.[key], claims)
  );
}
