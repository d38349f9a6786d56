import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Table } from '@/components/ui/table';
import { TimeAgo } from '@/components/ui/time';
import { nameOfProduct } from '@/lib/catalog/products';
import type { SourceStatus } from '@/lib/catalog/sync/queries';
import { groupBy } from '@/lib/platform/collections';
import { counted } from '@/lib/platform/wording';
import { KUBERNETES } from '@/lib/products/model';

/** Worst first. */
const STATES = [
  { label: 'Failed', tone: 'danger', holds: (file: SourceStatus) => file.error !== null && !file.isMissing },
  { label: 'Missing', tone: 'warning', holds: (file: SourceStatus) => file.isMissing },
  { label: 'Partly read', tone: 'warning', holds: (file: SourceStatus) => file.problems.length > 0 },
  { label: 'Read', tone: 'success', holds: () => true },
] as const;

const rankOf = (files: SourceStatus[]): number => STATES.findIndex(({ holds }) => files.some(holds));

/** Each product's files. Products with a fault come first, and those with a failed file are open. */
export function SourceList({ sources }: { sources: SourceStatus[] }): ReactNode {
  const products = [...groupBy(sources, ({ product }) => product ?? KUBERNETES)]
    .map(([id, files]) => ({
      id,
      name: nameOfProduct(id),
      files: files.toSorted((a, b) => rankOf([a]) - rankOf([b])),
      rank: rankOf(files),
    }))
    .sort(
      (a, b) =>
        Number(b.id === KUBERNETES) - Number(a.id === KUBERNETES) ||
        a.rank - b.rank ||
        a.name.localeCompare(b.name),
    );
  return (
    <div className="divide-y">
      {products.map(({ id, name, files, rank }) => (
        <Disclosure
          key={id}
          open={rank === 0 || products.length === 1}
          className="py-1"
          summary={
            <>
              <span className="text-ink">{name}</span>
              <span className="mr-auto font-normal">{counted(files.length, 'file')}</span>
              <State files={files} />
            </>
          }
        >
          <Table label={`Files of ${name}`} columns={['File', 'State', 'Checked']}>
            {files.map((file) => (
              <FileRow key={file.path} file={file} />
            ))}
          </Table>
        </Disclosure>
      ))}
    </div>
  );
}

function FileRow({ file }: { file: SourceStatus }): ReactNode {
  const { path, error, isMissing, problems, checkedAt } = file;
  return (
    <tr className="align-top">
      <td>
        <span className="font-mono text-xs wrap-anywhere">{path}</span>
        {error && <p className={isMissing ? 'text-warning text-xs' : 'text-danger text-xs'}>{error}</p>}
        {problems.map(({ line, message }, index) => (
          <p key={index} className="text-warning text-xs">
            Line {line}: {message}
          </p>
        ))}
      </td>
      <td>
        <State files={[file]} />
      </td>
      <td className="text-muted whitespace-nowrap">{checkedAt ? <TimeAgo at={checkedAt} /> : 'never'}</td>
    </tr>
  );
}

function State({ files }: { files: SourceStatus[] }): ReactNode {
  const { label, tone } = STATES[rankOf(files)] ?? STATES[0];
  return <Badge tone={tone}>{label}</Badge>;
}
