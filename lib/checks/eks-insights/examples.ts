import { either, type Examples, type Input } from '@/lib/testing/examples';
import { described } from '@/lib/testing/insights';

const health = (status: string): Input => described('Cluster health issues', '1.34', status);

export const EXAMPLES: Examples = {
  'eks-insight/cluster-health-issues/1.34': {
    distribution: 'eks',
    ...either(health('ERROR'), health('PASSING')),
  },
};
