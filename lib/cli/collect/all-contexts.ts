import { pushContexts, type Outcome } from '@/lib/inventory/collect/all-contexts';
import { serverOf, type Context } from '@/lib/inventory/collect/kubeconfig';
import type { Server } from '@/lib/inventory/collect/push';
import { Refusal } from '@/lib/platform/errors';
import { counted } from '@/lib/platform/wording';
import { aligned } from '../aligned';

const TIMEOUT_MS = 30_000;

/** Progress goes to standard error, and a table to standard output. It fails, at the end, if any context did. */
export async function collectAll(
  contexts: Context[],
  { timeoutMs = TIMEOUT_MS, ...options }: { server: Server; ownerLabel: string | null; timeoutMs?: number },
): Promise<void> {
  if (contexts.length === 0) throw new Refusal('invalid', 'The kubeconfig has no contexts. Set KUBECONFIG.');
  const labelOf = (context: Context): string =>
    contexts.some((other) => other !== context && other.name === context.name)
      ? `${context.name} (${serverOf(context)?.host ?? 'no server'})`
      : context.name;

  function resultOf(outcome: Outcome): string {
    if ('failure' in outcome) return `failed: ${outcome.failure.replace(/\s+/g, ' ')}`;
    const { context, by, receipt, gaps } = outcome;
    if (by !== context) return `same cluster as ${labelOf(by)}`;
    const unread = gaps.length > 0 && `${counted(gaps.length, 'part')} not read`;
    return [receipt.created ? 'added' : 'pushed', receipt.verdict, unread].filter(Boolean).join(', ');
  }

  console.error(`Reading ${counted(contexts.length, 'context')}`);
  let done = 0;
  const outcomes = await pushContexts(contexts, {
    ...options,
    timeoutMs,
    onOutcome: (outcome) =>
      console.error(`[${++done}/${contexts.length}] ${labelOf(outcome.context)}: ${resultOf(outcome)}`),
  });
  const rows = outcomes.map((outcome) => [
    labelOf(outcome.context),
    ...('failure' in outcome ? ['-', '-'] : [outcome.receipt.cluster, outcome.version ?? '-']),
    resultOf(outcome),
  ]);
  console.log(aligned([['CONTEXT', 'CLUSTER', 'VERSION', 'RESULT'], ...rows]));

  const failed = outcomes.filter((outcome) => 'failure' in outcome).length;
  if (failed > 0)
    throw new Refusal(
      'invalid',
      `${failed} of ${counted(contexts.length, 'context')} failed. To try one alone, run \`pilotage collect --push --create --context NAME\`.`,
    );
}
