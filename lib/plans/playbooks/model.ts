import { environmentKey } from '@/lib/inventory/environments';
import type { Version } from '@/lib/kubernetes/version';
import type { Distribution } from '@/lib/products/distributions';
import type { Step, StepDetails } from '@/lib/products/step';

/** One hop of one cluster. Its name, environment and labels are users' text. */
export interface HopContext {
  cluster: string;
  /** What commands call it, if not that. */
  context?: string | null;
  distribution: Distribution;
  environment?: string | null;
  labels?: string[];
  from: Version;
  /** The newest patch known of the minor that it leaves. */
  fromPatch?: Version;
  /** May be a bare minor. */
  to: Version;
  /** The exact target, or else the newest patch known for it. */
  toPatch: Version;
  firstHop: boolean;
}

/** Which clusters a step is for. They meet every condition that is given. */
export interface Audience {
  distribution: Distribution | null;
  environment: string | null;
  /** `key=value`, or a key with any value or none. */
  label: string | null;
}

/** A step of the team's own, or its change to a standard one, in which null leaves a field as it is. */
export interface TeamStep extends Audience {
  id: string;
  /** The key of the standard step that it changes. */
  standard: string | null;
  title: string | null;
  body: string | null;
  commands: string[] | null;
  phase: Step['phase'];
  position: number | null;
  hidden: boolean | null;
  revision: number;
}

/** A step as one cluster has it. */
export interface PlacedStep extends StepDetails, Pick<Step, 'key' | 'phase' | 'title' | 'proof' | 'hazard'> {
  body: string | null;
  position: number;
  hidden: boolean;
  /** The team's steps that it comes from, the one that has the last word last. */
  teamStepIds: string[];
}

export type Wording = Pick<PlacedStep, 'title' | 'body' | 'commands'>;

export function rewords({ title, body, commands }: Pick<TeamStep, keyof Wording>): boolean {
  return !!(title ?? body ?? commands);
}

export function isSameAudience(a: Audience, b: Audience): boolean {
  const [first, second] = [a, b].map(({ environment }) => environmentKey(environment ?? ''));
  return a.distribution === b.distribution && first === second && a.label === b.label;
}
