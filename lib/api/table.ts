import type { ApiRoute, Routes } from './route';
import { addonRoutes } from './routes/addons';
import { clusterRoutes } from './routes/clusters';
import { commentRoutes } from './routes/comments';
import { decisionRoutes } from './routes/decisions';
import { destinationRoutes } from './routes/destinations';
import { entryRoutes } from './routes/entries';
import { findingRoutes } from './routes/findings';
import { fleetRoutes } from './routes/fleet';
import { hopRoutes } from './routes/hops';
import { itemRoutes } from './routes/items';
import { ownerRoutes } from './routes/owners';
import { playbookRoutes } from './routes/playbook';
import { planRoutes } from './routes/plans';
import { productRoutes } from './routes/products';
import { releaseRoutes } from './routes/releases';
import { rolloutRoutes } from './routes/rollouts';
import { rolloutWorkRoutes } from './routes/rollout-work';
import { snapshotRoutes } from './routes/snapshots';
import { teamRoutes } from './routes/team';

const SUBJECTS: Record<string, Routes> = {
  Products: productRoutes,
  Entries: entryRoutes,
  Releases: releaseRoutes,
  Decisions: decisionRoutes,
  Comments: commentRoutes,
  Clusters: clusterRoutes,
  Snapshots: snapshotRoutes,
  Findings: findingRoutes,
  Plans: planRoutes,
  Hops: hopRoutes,
  Items: itemRoutes,
  Playbook: playbookRoutes,
  Rollouts: { ...rolloutRoutes, ...rolloutWorkRoutes },
  Owners: ownerRoutes,
  Fleet: fleetRoutes,
  'Add-ons': addonRoutes,
  Destinations: destinationRoutes,
  Team: teamRoutes,
};

export interface ListedRoute extends ApiRoute {
  id: string;
  subject: string;
}

/** Every route of the API. The dispatcher, the OpenAPI document and the isolation test all walk this. */
export const ROUTES: ListedRoute[] = Object.entries(SUBJECTS).flatMap(([subject, routes]) =>
  Object.entries(routes).map(([id, route]) => ({ ...route, id, subject })),
);
