import { expect, vi } from 'vitest';
import { getReport, type ClusterReport } from '@/lib/findings/cluster-report';
import { tidySnapshots } from '@/lib/findings/tidy';
import { isUnresolved } from '@/lib/findings/verdict';
import { isHistory } from '@/lib/inventory/over-time/model';
import { version } from '@/lib/kubernetes/version';
import { changeCluster, dismissFinding } from '@/lib/plans/clusters';
import { cancelPlan, createPlan } from '@/lib/plans/commands';
import { addComment } from '@/lib/plans/comments';
import { decide } from '@/lib/plans/decide';
import { addItem, changeItem } from '@/lib/plans/items';
import type { PlanView } from '@/lib/plans/model';
import { isToDo } from '@/lib/plans/progress';
import { plansOf } from '@/lib/plans/queries';
import { reconcileWithAge } from '@/lib/plans/reconcile/reconcile';
import { signOffHop, undoSignOff } from '@/lib/plans/sign-off';
import { nameNodeFile, removeSnapshot, takeSnapshot } from '@/lib/plans/snapshots';
import { changeTarget, setPatchHop } from '@/lib/plans/targeting';
import { getPlan } from '@/lib/plans/view/plan';
import { DAY_MS } from '@/lib/platform/dates';
import { Refusal } from '@/lib/platform/errors';
import type { TeamScope } from '@/lib/teams/scope';
import { newPlan } from '../plans';
import { newTeam } from '../teams';
import type { Step } from './steps';
import { TrueCluster, type Upload } from './true-cluster';

/** What people have done to an item, and must go on seeing. */
export interface Work {
  isAssigned?: true;
  isTicked?: true;
  comments: string[];
}

export const UPGRADES = /^step:.*:(control-plane|nodes)$/;

/** Plays steps on a true cluster and on Pilotage, and remembers what Pilotage was shown and told. */
export class Story {
  readonly truth = new TrueCluster('11111111-1111-4111-8111-111111111111');
  /** By snapshot id. */
  readonly sent = new Map<string, Upload & { node?: string; at: string; listedAs: string }>();
  /** By the id of an item's first copy. */
  readonly work = new Map<string, Work>();
  /** By item id, the status that someone last gave a step which snapshots can prove. */
  readonly claimed = new Map<string, string>();
  /** The last step was a complete collection. */
  isJustCollected = false;
  report!: ClusterReport;
  /** Oldest first. */
  plans: PlanView[] = [];
  private readonly neighbour = new TrueCluster('22222222-2222-4222-8222-222222222222');
  private readonly earlier: Upload[] = [];

  private constructor(
    readonly team: TeamScope,
    readonly clusterId: string,
  ) {
    this.neighbour.upgrade(3);
    for (let round = 0; round < 200; round++) this.neighbour.write('FlowSchema/a', round < 100);
    this.neighbour.delete('Deployment/web/a');
    this.neighbour.write('Deployment/shop/a', true);
  }

  static async begin() {
    const team = await newTeam();
    await newPlan(team, '1.34', { name: 'neighbour', version: '1.33.2' });
    const story = new Story(team, (await newPlan(team, '1.33', { version: '1.30.2' })).cluster.id);
    await story.look();
    return story;
  }

  get open() {
    return this.plans.find(({ status }) => status === 'open');
  }

  /** False if Pilotage was not touched. */
  async play(step: Step) {
    vi.setSystemTime(Date.now() + 60_000);
    this.isJustCollected = false;
    const touched = await this.act(step).catch((error: unknown) => {
      // People try things that can't be done, and uploads are cut down to nothing.
      if (!(error instanceof Refusal) || !MAY_BE_REFUSED.includes(step.do)) throw error;
      return true;
    });
    if (touched !== false) await this.look();
    return touched !== false;
  }

  private async look() {
    this.report = await getReport(this.team, 'prod');
    const summaries = await plansOf(this.team, this.clusterId);
    this.plans = await Promise.all(summaries.reverse().map(({ id }) => getPlan(this.team, id)));
  }

  private async send(upload: Upload, scope = this.team) {
    vi.setSystemTime(Date.now() + 1000);
    const taken = await takeSnapshot(scope, this.clusterId, upload.snapshot);
    const row = await scope.read((tx) => tx.snapshot.findFirstOrThrow({ where: { id: taken.id } }));
    this.sent.set(taken.id, { ...upload, at: row.takenAt.toISOString(), listedAs: row.repeats ?? row.id });
    return taken;
  }

  /** After three pushes, which is what a miss takes, a cluster that only idles has no news. */
  private async runCollector(times: number, hours: number) {
    const collector = this.team.throughToken('push-only');
    for (let round = 0; round < times; round++) {
      vi.setSystemTime(Date.now() + hours * 3_600_000);
      await reconcileWithAge(this.team.teamId);
      this.truth.idle();
      const { unchanged } = await this.send(this.truth.collect(), collector);
      if (round > 2) expect(unchanged).toBe(true);
    }
    await tidySnapshots(this.team.teamId, this.clusterId);
  }

  private dump(part: string, complete: boolean, cutAt = 1) {
    // Nobody calls a namespace or one object complete.
    const isWholeKind = /^(\w+\/)?$/.test(part);
    const name = `${part.replaceAll('/', '-') || 'all'}.yaml`;
    const upload = this.truth.dump(
      (id) => id.startsWith(part),
      name,
      complete && isWholeKind,
      part === '',
      cutAt,
    );
    this.earlier.push(upload);
    return upload;
  }

  private async act(step: Step): Promise<unknown> {
    const { truth, team, clusterId, open, report } = this;
    const pick = <T>(some: T[]) => some[('which' in step ? step.which : 0) % some.length];
    const toDo = open?.hops.filter(isToDo) ?? [];
    switch (step.do) {
      case 'write':
        return (truth.write(step.object, step.isBroken), false);
      case 'delete':
        return (truth.delete(step.object), false);
      case 'roll a node':
        return (truth.rollNode(step.isBroken), false);
      case 'roll every node':
        return ([...truth.nodes.values()].forEach(({ fault }) => truth.rollNode(fault !== null)), false);
      case 'set flags':
        return (truth.setFlags(step.which, step.isBroken), false);
      case 'set caller':
        return (truth.setCaller(step.isBroken), false);
      case 'upgrade':
        return (truth.upgrade(step.minors), false);
      case 'set a dump aside':
        return (step.isCollected ? this.earlier.push(truth.collect()) : this.dump(step.part, true), false);
      case 'wait':
        vi.setSystemTime(Date.now() + step.days * DAY_MS);
        return reconcileWithAge(team.teamId);

      case 'collect': {
        const upload = truth.collect();
        this.earlier.push(upload);
        expect(isHistory((await this.send(upload)).effect)).toBe(false);
        for (let index = 0; index < truth.nodes.size; index++) await this.send(truth.nodeFile(index, true));
        return (this.isJustCollected = true);
      }
      case 'run the collector':
        return this.runCollector(step.times, step.hours);
      case 'dump':
        for (let round = 0; round < step.times; round++) await this.send(this.dump(step.part, step.complete));
        return;
      case 'dump in parts':
        for (const part of ['Node/', 'FlowSchema/', 'Deployment/']) await this.send(this.dump(part, true));
        return;
      case 'dump cut off':
        return this.send(this.dump('', true, step.at / 100));
      case 'send an earlier one':
        return this.earlier.length > 0 && this.send(pick(this.earlier)!);
      case "send a node's file":
        return this.send(truth.nodeFile(step.which, step.isNamed));
      case 'name a file': {
        const file = pick(report.nameless);
        const id = report.snapshots.find(({ at }) => at.toISOString() === file?.lastSeenAt)?.id;
        return !!file && nameNodeFile(team, clusterId, { ...file, node: this.sent.get(id!)!.node! });
      }
      case 'scrape':
        return this.send(truth.scrape(step.ofThatServer));
      case "send the neighbour's":
        return this.sendWrongOne(step.part);
      case 'remove a snapshot': {
        const id = pick(report.snapshots)?.id;
        for (const [each, { listedAs }] of this.sent) if (listedAs === id) this.sent.delete(each);
        return !!id && removeSnapshot(team, clusterId, id);
      }

      case 'decide': {
        const entryId = pick(
          toDo.flatMap(({ lines }) => lines.slice(0, 4).flatMap(({ entry }) => entry?.id ?? [])),
        );
        return (
          !!entryId &&
          decide(team, [{ entryId, answer: step.answer, clusterId: step.forCluster ? clusterId : null }])
        );
      }
      case 'work': {
        const item = pick(
          toDo.flatMap(({ items }) => items.filter(({ kind }, index) => kind !== 'step' || index === 1)),
        );
        if (!item) return false;
        const work = this.work.get(item.originId) ?? { comments: [] };
        this.work.set(item.originId, work);
        if (step.how === 'comment')
          return work.comments.push(await addComment(team, { subject: { itemId: item.id }, body: 'Hm.' }));
        Object.assign(work, step.how === 'tick' ? { isTicked: true } : { isAssigned: true });
        return changeItem(team, {
          itemId: item.id,
          ...(step.how === 'tick' ? { status: 'done' } : { assigneeId: team.userId, due: '2028-01-31' }),
        });
      }
      case 'claim an upgrade': {
        const item = pick(toDo.flatMap(({ items }) => items.filter(({ key }) => UPGRADES.test(key))));
        if (!item) return false;
        this.claimed.set(item.id, step.status);
        return changeItem(team, { itemId: item.id, status: step.status });
      }
      case 'add': {
        const hop = pick(toDo);
        return (
          !!hop &&
          this.work.set(await addItem(team, { hopId: hop.id, title: 'Ours', phase: 'fix' }), { comments: [] })
        );
      }
      case 'dismiss': {
        const finding = pick(report.findings.filter(isUnresolved));
        return !!finding && dismissFinding(team, { findingId: finding.id, reason: 'Known.' });
      }
      case 'sign off': {
        const [hop] = toDo;
        if (!hop) return false;
        if (step.hasUpgraded) truth.upgrade(Math.max(0, version(hop.to).minor - truth.minor));
        return signOffHop(team, {
          hopId: hop.id,
          reached: version(hop.toPatch),
          note: 'Go.',
          confirmed: true,
        });
      }
      case 'undo the sign-off': {
        const hop = this.plans.flatMap(({ hops }) => hops).findLast(({ signOff }) => signOff);
        return !!hop && undoSignOff(team, { hopId: hop.id });
      }
      case 'cancel':
        return !!open && cancelPlan(team, { planId: open.id });
      case 'aim': {
        const to = version(`1.${step.minor}`);
        return open ? changeTarget(team, { planId: open.id, to }) : createPlan(team, { clusterId, to });
      }
      case 'patch first':
        return (
          !!open &&
          setPatchHop(team, { planId: open.id, to: { ...version(report.cluster.version), patch: 9 } })
        );
      case 'correct the version':
        return changeCluster(team, { id: clusterId, version: `1.${step.minor}.2` });
    }
  }

  /** It is refused, or taken and then removed. Either way all is then as it was. */
  private async sendWrongOne(part: string) {
    const summary = () => ({
      version: this.report.cluster.version,
      verdict: this.report.coverage?.verdict,
      standing: this.report.findings
        .filter(({ state }) => state !== 'lapsed' && state !== 'fixed')
        .map(({ key, state }) => [key, state]),
      fixed: this.report.findings.filter(({ state }) => state === 'fixed').map(({ key }) => key),
      toDo: this.open?.hops
        .filter(isToDo)
        .map(({ to, items }) => [to, items.filter(({ status }) => status === 'done').length]),
      steps: this.open?.hops
        .filter(isToDo)
        .flatMap(({ items }) =>
          items.flatMap(({ key, status, proof, reason, statusBy }) =>
            UPGRADES.test(key) ? { key, status, proof, reason, statusBy } : [],
          ),
        ),
    });
    const before = summary();
    const { snapshot } = this.neighbour.dump((id) => id.startsWith(part), 'all.yaml', true, part === '');
    const { id } = await takeSnapshot(this.team, this.clusterId, snapshot);
    await removeSnapshot(this.team, this.clusterId, id);
    await this.look();
    expect(summary()).toEqual(before);
  }
}

const MAY_BE_REFUSED: Step['do'][] = [
  'dump',
  'dump in parts',
  'dump cut off',
  'send an earlier one',
  "send the neighbour's",
  'undo the sign-off',
  'aim',
  'patch first',
];
