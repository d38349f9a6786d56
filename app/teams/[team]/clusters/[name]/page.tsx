import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { cache, type ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { ClusterStack } from '@/components/addons/cluster-stack';
import { stackListing } from '@/components/addons/listings';
import { SupportBadge } from '@/components/catalog/support-timeline';
import { ExposureBadge } from '@/components/findings/badges';
import { Exposures } from '@/components/findings/exposures';
import { FindingList, type FindingRow } from '@/components/findings/finding-list';
import { NamelessFiles } from '@/components/findings/nameless-files';
import { NotCheckedSection } from '@/components/findings/not-checked-section';
import { RemoveSnapshotDialog } from '@/components/findings/remove-snapshot';
import { SnapshotHistory } from '@/components/findings/snapshot-history';
import { VerdictNotice } from '@/components/findings/verdict';
import { ArchiveButton, EditClusterDialog } from '@/components/inventory/cluster-dialogs';
import { QuietCollector } from '@/components/inventory/quiet-collector';
import { SnapshotDialog, SnapshotUpload } from '@/components/inventory/snapshot-upload';
import { NewPlanForm } from '@/components/plans/new-plan-form';
import { NextSteps } from '@/components/plans/next-steps';
import { PatchDialog } from '@/components/plans/patch-dialog';
import { PlanList } from '@/components/plans/plan-list';
import { frameOf } from '@/components/teams/frame';
import { nameOf } from '@/components/teams/person';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { pack } from '@/components/ui/packed';
import { PageHeader, Section } from '@/components/ui/page';
import { requireScope, scopeFor } from '@/lib/auth/visitor';
import { supportWindows } from '@/lib/catalog/releases/queries';
import { windowOf } from '@/lib/catalog/releases/support';
import { reportOn } from '@/lib/findings/cluster-report';
import { groupOf } from '@/lib/findings/groups';
import type { ClusterFinding } from '@/lib/findings/model';
import { objectsOf } from '@/lib/findings/objects';
import { clusterOnceNamed } from '@/lib/inventory/former-names';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import { version } from '@/lib/kubernetes/version';
import { nextSteps } from '@/lib/plans/next-steps';
import { summariesOf, targetsFrom } from '@/lib/plans/queries';
import { currentDay } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { Watched } from '@/components/activity/watched';
import type { TeamScope } from '@/lib/teams/scope';

type Input = PageInput<'team' | 'name'>;

/** Once for a request, for its title and its page. */
const load = cache(async (scope: TeamScope, name: string) => {
  const { people } = await frameOf(scope);
  return scope.read(async (tx) => {
    const cluster = await clusterOnceNamed(tx, name);
    return (
      cluster && {
        ...(await reportOn(tx, cluster, people)),
        plans: await summariesOf(tx, { clusterId: cluster.id }),
        choices: await targetsFrom(version(cluster.version), [cluster.distribution], tx),
        windows: await supportWindows(tx),
      }
    );
  });
});

export async function generateMetadata({ params }: Input): Promise<Metadata> {
  const { team, name } = await params;
  const scope = await scopeFor(team);
  return { title: (scope && (await load(scope, name))?.cluster.name) ?? name };
}

export default async function ClusterPage({ params }: Input): Promise<ReactNode> {
  const { team, name: segment } = await params;
  // Next decodes parameters for metadata and route handlers, but not for pages.
  const asked = decodeURIComponent(segment);
  const scope = await requireScope(team, paths.cluster(team, asked));
  const loaded = (await load(scope, asked)) ?? notFound();
  const { cluster, owner, findings, coverage, nodes, snapshots, folded, exposed, nameless } = loaded;
  const { plans, choices, windows, collector } = loaded;
  const href = paths.cluster(team, cluster.name);
  const at = version(cluster.version);
  const { label, calendar } = DISTRIBUTIONS[cluster.distribution];
  const openPlan = plans.find((plan) => plan.status === 'open');
  const open = exposed.advisories.filter(({ doubt }) => !doubt);
  const editable = scope.can('work') && !cluster.archived;
  const upload = { href: `${href}/snapshots`, distribution: cluster.distribution };

  return (
    // If another cluster takes the name, no open dialog may turn to it.
    <Watched key={cluster.id} watch={{ on: 'cluster', clusterId: cluster.id }} asOf={scope.lastEventId}>
      <PageHeader
        title={cluster.name}
        trail={[{ label: 'Fleet', href: paths.team(team) }]}
        actions={
          <>
            {scope.can('work') && <ArchiveButton cluster={cluster} />}
            {editable && <EditClusterDialog cluster={cluster} />}
            {editable && coverage && <SnapshotDialog {...upload} />}
            {editable && !openPlan && (
              <ButtonLink className="lg:hidden" variant="primary" data-command="Plan an upgrade" href="#plan">
                Plan upgrade
              </ButtonLink>
            )}
            {openPlan && (
              <ButtonLink variant="primary" data-command="Open the plan" href={paths.plan(team, openPlan.id)}>
                Open plan
              </ButtonLink>
            )}
          </>
        }
      >
        <span className="text-ink">
          {cluster.distribution === 'generic' ? 'Kubernetes' : label} {cluster.version}
        </span>
        <SupportBadge dates={windowOf(windows, calendar, at)} today={currentDay()} />
        {open.length > 0 && (
          <a href="#exposed">
            <ExposureBadge severity={open[0]?.severity ?? null}>
              {counted(open.length, 'open advisory', 'open advisories')}
            </ExposureBadge>
          </a>
        )}
        {[cluster.environment ?? [], cluster.labels].flat().map((text, index) => (
          <Badge key={index}>{text}</Badge>
        ))}
        {owner && <span>Owner: {nameOf(owner)}</span>}
      </PageHeader>

      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="min-w-0 space-y-6">
          {cluster.archived && (
            <Notice>
              This cluster is archived. Everything about it is kept, and restoring it brings it back to the
              fleet.
            </Notice>
          )}
          {collector?.isQuiet && <QuietCollector {...collector} />}
          <VerdictNotice findings={findings} coverage={coverage} />
          {editable && (
            <NextSteps
              steps={nextSteps(loaded, openPlan)}
              upload={upload}
              planHref={openPlan && paths.plan(team, openPlan.id)}
            />
          )}
          {!coverage && (
            <Section
              title="Not checked yet"
              hint="Add a snapshot to see what an upgrade would break, or plan without one. Your files are never stored."
            >
              {editable && (
                <div className="card p-4">
                  <SnapshotUpload {...upload} />
                </div>
              )}
            </Section>
          )}
          {coverage && (
            <FindingList
              findings={pack(findings.map((finding) => rowOf(finding, coverage.to)))}
              to={coverage.to}
              asOf={scope.lastEventId}
            />
          )}
          <Exposures
            {...exposed}
            running={cluster.version}
            team={team}
            action={
              editable && (
                <PatchDialog
                  cluster={cluster}
                  plan={openPlan && { id: openPlan.id, revision: openPlan.revision }}
                  newestPatch={choices[0]?.newestPatch ?? 0}
                  closing={exposed.patch}
                />
              )
            }
          />
          {coverage && <NotCheckedSection gaps={coverage.notChecked} />}
          {editable && (
            <NamelessFiles files={nameless} clusterId={cluster.id} nodes={nodes.map((node) => node.name)} />
          )}
          {coverage && (
            <ClusterStack
              listing={pack(stackListing(loaded, openPlan ? version(coverage.to).minor : at.minor + 1))}
            />
          )}
        </div>
        <aside className="min-w-0 space-y-6">
          {editable && !openPlan && (
            <Section
              id="plan"
              title="Plan an upgrade"
              hint="You get a short list to decide on, and a checklist for each hop from one minor to the next."
            >
              <div className="card p-4">
                <NewPlanForm key={cluster.version} clusterId={cluster.id} choices={choices} />
              </div>
            </Section>
          )}
          {plans.length > 0 && (
            <Section title="Plans">
              <PlanList plans={plans} team={team} />
            </Section>
          )}
          {(snapshots.length > 0 || folded) && (
            <Section
              title="Snapshots"
              actions={
                editable &&
                (snapshots.length > 1 || folded) && (
                  <RemoveSnapshotDialog clusterId={cluster.id} snapshotId={null} />
                )
              }
            >
              <SnapshotHistory
                history={pack({ snapshots, folded })}
                editable={editable}
                clusterId={cluster.id}
              />
            </Section>
          )}
        </aside>
      </div>
    </Watched>
  );
}

function rowOf(finding: ClusterFinding, to: string): FindingRow {
  const { id, state, severity, action, summary, hop, entryId } = finding;
  const [group, objects] = [groupOf(finding, to), objectsOf(finding)];
  return {
    id,
    state,
    severity,
    action,
    summary,
    hop,
    entryId,
    group,
    object: objects[0] ?? '',
    objects: objects.length,
  };
}
