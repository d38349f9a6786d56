declare const content: unique symbol;

/**
 * Data on its way to the browser, as one string. React walks every field of an object that it passes on, three times.
 * For the details of a few hundred rows, of which one is looked at, that takes longer than the rest of the page.
 */
export type Packed<T> = string & { readonly [content]: T };

/** Only what JSON gives back as it was, so no dates. */
type Plain<T> = T extends Date ? never : T extends string ? T : { [Key in keyof T]: Plain<T[Key]> };

export function pack<T>(value: T & Plain<T>): Packed<T> {
  return JSON.stringify(value) as Packed<T>;
}

export function unpack<T>(packed: Packed<T>): T {
  return JSON.parse(packed);
}
