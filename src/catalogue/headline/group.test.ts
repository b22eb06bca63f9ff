import { describeGroup } from '../testing/describe-group.ts'

describeGroup('headline', {
  avalanche: { movedOut: [{ ttlMs: 60_000 }, { ttlMs: 7000 }] },
  'bloom-false-positive': { movedOut: [{ probes: 1, deletes: 1 }] },
})
