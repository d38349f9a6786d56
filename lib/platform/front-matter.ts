import { load } from 'js-yaml';

/** The YAML between the two `---` lines that open a Markdown page. Undefined if it is broken, or cut off. */
export function frontMatterOf(page: string): unknown {
  const [, yaml] = /^\s*---[ \t]*\r?\n(.*?)^---/ms.exec(page) ?? [];
  try {
    return load(yaml ?? '');
  } catch {
    return undefined;
  }
}
