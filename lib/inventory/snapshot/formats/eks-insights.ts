import { insightOf } from '../insights/insight';
import type { FileReading } from '../reading';
import { isFields, listAt, type Fields } from '../values';
import type { DocumentReader, TextReader } from './format';

const READ_AS = 'EKS insights';
const MORE_PAGES =
  'This is one page of the insights, and more follow. Run `aws eks list-insights` without `--max-items` or `--no-paginate`.';
const NONE =
  'This lists no insight. Run `aws eks list-insights` without `--filter`. A new cluster has none until EKS has checked it.';
const NOT_STRUCTURED =
  "These are EKS insights as text or a table, which don't say what each value is. Run the AWS command again with `--output json`.";

/** `aws eks list-insights` and `describe-insight`, also where `--query` has taken the envelope off. */
export const eksInsights: DocumentReader = {
  matches: (document) => insightsIn(document).length > 0 || isEmptyList(document),
  read(document, _line, file) {
    const insights = insightsIn(document);
    file.readAs(READ_AS, insights.length);
    file.reading.clues.noteDistribution('eks');
    for (const insight of insights) sight(insight, file);
    if (!('insights' in document)) return;
    // The API's own token is `nextToken`, and that of the command's `--max-items` is `NextToken`.
    if (document.nextToken || document.NextToken) file.leaveOut(MORE_PAGES);
    else for (const page of file.reading.files) page.clearGaps(({ reason }) => reason === MORE_PAGES);
    if (file.report().objects === 0) file.leaveOut(NONE);
  },
};

/** The same with `--output text` or `--output table`. */
export const eksInsightsAsText: TextReader = {
  starts: (line) => /^(INSIGHTS?\s+[A-Z_]{8,}\s|\|\s+(ListInsights|DescribeInsight)\s+\|)/.test(line),
  continues: (line) => /^([A-Z]{6,}(\s|$)|[|+]|-{4})/.test(line),
  read({ line }, file) {
    // A table's top rule has been taken for a document.
    file.clearGaps((gap) => gap.line === line - 1);
    file.gap(line, NOT_STRUCTURED);
  },
};

function insightsIn(document: Fields): Fields[] {
  if ('insightStatus' in document && 'name' in document) return [document];
  const inner = [document.insight, ...listAt(document, 'insights')].filter(isFields);
  return inner.some((each) => 'insightStatus' in each) ? inner : [];
}

function isEmptyList({ insights, ...rest }: Fields): boolean {
  return (
    Array.isArray(insights) &&
    insights.length === 0 &&
    Object.keys(rest).every((key) => /^nextToken$/i.test(key))
  );
}

function sight(fields: Fields, file: FileReading): void {
  const insight = insightOf(fields);
  const { title, category, minor } = insight;
  const target = minor && !title.includes(minor) ? ` for ${minor}` : '';
  const object = `EKS ${category === 'rollback' ? 'rollback ' : ''}insight: ${title}${target}`;
  file.sight({ object, kind: '', group: '', source: 'insight', facts: [], insight });
}
