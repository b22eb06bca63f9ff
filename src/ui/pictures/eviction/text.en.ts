export const en = {
  chart: 'Hit ratio',
  exact: 'exact LRU',
  scan: 'scan',
  refusing: 'writes refused',
  note: 'Each point covers {sliceMs}, without the scan’s own reads. Exact LRU gets the same requests, and room for {keysHeld} {keysHeld|key|keys}.',
  exactNote: 'Exact LRU is a cache of the same size that always evicts the key unused for longest.',
  eviction: 'Eviction {count}, at {at}',
  sample: 'Sample',
  sampleBy: {
    idle: 'Keys picked at random, each with its idle time in whole seconds.',
    count: 'Keys picked at random, each with its LFU counter. A new key starts at 5.',
    ttl: 'Keys picked at random, each with its time to live.',
  },
  pool: 'Pool',
  poolBy: {
    idle: 'The best candidates so far, idlest first, as scored when sampled. Keys in this sample are outlined; one key can enter twice.',
    count:
      'The best candidates so far, least used first, as scored when sampled. Keys in this sample are outlined; one key can enter twice.',
    ttl: 'The best candidates so far, nearest deadline first. Keys in this sample are outlined; one key can enter twice.',
  },
  victim: 'Victim',
  head: 'The first in the pool goes.',
  random: 'Picked at random, with no sample and no pool.',
  none: 'Nothing has been evicted so far.',
  refused:
    'Memory is full, and no key may be evicted. {refused} {refused|write has|writes have} been refused so far.',
}
