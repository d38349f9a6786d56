import { respond } from '@/app/http';
import type { PageInput } from '@/app/page-data';
import { signedInScope } from '@/lib/auth/guards';
import { getFleet } from '@/lib/plans/fleet';
import { paths } from '@/lib/platform/paths';

/** What the command palette offers of a team. */
export function GET(_: Request, { params }: Pick<PageInput<'team'>, 'params'>): Promise<Response> {
  return respond(async () => {
    const scope = await signedInScope((await params).team);
    const { matching: rows } = await getFleet(scope, {}, { count: 0 });
    return {
      Clusters: rows.map(({ cluster: { name } }) => ({ label: name, href: paths.cluster(scope.slug, name) })),
      Plans: rows.flatMap(({ cluster, plan }) =>
        plan
          ? [{ label: `${cluster.name}: plan to ${plan.target}`, href: paths.plan(scope.slug, plan.id) }]
          : [],
      ),
    };
  });
}
