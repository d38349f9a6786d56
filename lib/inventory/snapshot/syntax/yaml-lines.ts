const KEY = /^[A-Za-z]\w*:(?=\s|$)/;
const LIST_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'items']);
/** The AWS command's output starts with one of the first two, unless `--query` has taken that off. */
const INSIGHT_KEYS = ['insight', 'insights', 'insightStatus'];

/** Where a YAML document starts, and what its unindented lines have shown so far. */
export class YamlLines {
  hasContent = false;
  hasWarning = false;
  readonly index: number;
  readonly line: number;
  private readonly keys = new Set<string>();
  private isList = false;
  /** An indented key, a quoted one or a template's action: signs of a document that no top-level key has shown. */
  private hasBegun = false;

  constructor(start: { index: number; line: number }) {
    this.index = start.index;
    this.line = start.line;
  }

  add(content: string): void {
    if (!this.hasContent && /^\s*[^\s#]/.test(content)) {
      this.hasContent = true;
      this.hasBegun = /^\s*(["']?\$?[\w.-]+["']?:(\s|$)|\{\{|[&!])/.test(content);
    }
    const key = keyOf(content);
    if (key) this.keys.add(key);
    if (key === 'kind') this.isList = /List\s*$/.test(content);
  }

  /** Outputs pasted one after another have no `---` between them, and a title or an unknown prompt may come first. */
  isEndedBy(content: string): boolean {
    const key = keyOf(content);
    if (!key || !this.hasContent) return false;
    if (key === 'clientVersion' || (this.isList && !LIST_KEYS.has(key))) return true;
    if (INSIGHT_KEYS.some((each) => this.keys.has(each)) && this.startsAnother(key)) return true;
    if (key !== 'insight' && key !== 'apiVersion' && key !== 'kind') return false;
    // A list that was cut off lacks its `kind`, and must not take the next one's.
    if (key === 'apiVersion' && this.keys.has('apiVersion') && this.keys.has('items')) return true;
    const isWhole = (this.keys.has('apiVersion') && this.keys.has('kind')) || this.keys.has('clientVersion');
    return isWhole || (!this.hasBegun && this.keys.size === 0);
  }

  private startsAnother(key: string): boolean {
    return this.keys.has(key) || key === 'insight' || key === 'insights' || key === 'apiVersion';
  }
}

function keyOf(content: string): string | null {
  return KEY.test(content) ? content.slice(0, content.indexOf(':')) : null;
}
