import * as z from 'zod';

/** Any text that Postgres can store. */
function storable(what: string, max: number): z.ZodString {
  return z
    .string(`${what} is missing.`)
    .max(max, `${what} can have at most ${max.toLocaleString('en')} characters.`)
    .regex(/^[^\0\p{Surrogate}]*$/u, `${what} holds a character that can't be stored.`);
}

/** One line of text, such as a name. It may be empty. */
export function line(what: string, max: number): z.ZodString {
  return storable(what, max).overwrite((text) => text.replace(/\s+/g, ' ').trim());
}

export function requiredLine(what: string, max: number): z.ZodString {
  return line(what, max).min(1, `${what} can't be empty.`);
}

export const emailAddress = line('The e-mail address', 254)
  .toLowerCase()
  .regex(z.regexes.html5Email, 'That is not an e-mail address.');

/** Markdown. Leading spaces are kept, because they make a code block. */
export function prose(what: string, max: number): z.ZodString {
  return storable(what, max).overwrite((text) => text.replaceAll('\r\n', '\n').trimEnd());
}

/** A CVE number is the one id that people type, and they do so in either case. */
export const id = z
  .string('An id is missing.')
  .regex(/^[\w.-]{1,200}$/, 'That is not a valid id.')
  .overwrite((text) => text.replace(/^cve(?=-\d{4}-\d+$)/i, 'CVE'));

/** The revision that the writer saw; 0 where there was nothing yet. Without one, the write is unconditional. */
export const revision = z.int().min(0).optional();

export function dayField(what: string): z.ZodISODate {
  return z.iso.date(`${what} must look like 2027-03-01.`).regex(/^2/, `${what} must be in this millennium.`);
}
