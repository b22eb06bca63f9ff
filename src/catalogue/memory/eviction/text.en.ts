import type { ScenarioText } from '../../../scenario/scenario.ts'

const ONLY_TTLS = 'Keys without a TTL are safe, and once they fill the memory, writes are refused.'

export const en = {
  title: 'Memory is full: which key goes?',
  summary:
    'A cache with a `maxmemory` of {maxmemory} bytes serves {keys} {keys|item|items} of 1 kB, a few of them hot. Halfway, a scan reads {scanKeys} other {scanKeys|key|keys} once. Notes often list six policies; with the two LFU ones, there are eight.',
  invariant: 'No write is refused.',
  variants: {
    noeviction: {
      name: 'noeviction',
      summary: 'The default policy evicts nothing. Once memory is full, writes that need more get an error.',
      caveat: 'Right for data that must not vanish. As a cache, it keeps whatever came first.',
    },
    'volatile-lru-without-ttls': {
      name: 'volatile-lru, no TTLs',
      summary: 'The policy may evict only keys with a TTL, and the application sets none.',
      caveat: 'With no TTLs, every `volatile-` policy acts as `noeviction`.',
    },
    'allkeys-lru': {
      name: 'allkeys-lru',
      summary:
        'Redis samples {samples} {samples|key|keys}, keeps the 16 idlest so far in a pool, and evicts the idlest.',
      caveat:
        'It only comes close to LRU, and its clock counts whole seconds. A scan pushes out useful keys.',
    },
    'allkeys-lfu': {
      name: 'allkeys-lfu',
      summary: 'The same sample and pool, ranked by a logarithmic counter of uses. Keys read once go first.',
      caveat: 'Counters fall by one for each idle minute, so keys that were once hot are slow to leave.',
    },
    'allkeys-random': {
      name: 'allkeys-random',
      summary: 'Any key may go, with no sample and no pool.',
      caveat: 'A hot key is as likely to go as a cold one. It suits loads that read all keys alike.',
    },
    'volatile-lru': {
      name: 'volatile-lru',
      summary: 'Evicts the idlest of the keys with a TTL.',
      caveat: ONLY_TTLS,
    },
    'volatile-lfu': {
      name: 'volatile-lfu',
      summary: 'Evicts the least used of the keys with a TTL.',
      caveat: ONLY_TTLS,
    },
    'volatile-random': { name: 'volatile-random', summary: 'Evicts any key with a TTL.', caveat: ONLY_TTLS },
    'volatile-ttl': {
      name: 'volatile-ttl',
      summary: 'Evicts the sampled key that is nearest its deadline.',
      caveat: 'When all TTLs are equal, the oldest write goes first, however hot it is.',
    },
  },
  params: {
    maxmemory: 'maxmemory',
    samples: 'maxmemory-samples',
    hasTtl: 'Keys have a TTL',
    keys: 'Items',
    scanKeys: 'Keys scanned',
    requestsPerSecond: 'Reads',
    durationMs: 'Duration',
  },
  metrics: {
    hitRate: 'Average hit ratio',
    exactLruRate: 'Exact LRU',
    keysHeld: 'Keys held',
    refusedWrites: 'Writes refused',
  },
  phrases: {
    'holds.title': 'No write was refused',
    'holds.detail': 'Once warm, the hit ratio was {hitRate}. Exact LRU of the same size gets {exactLruRate}.',
    'error-reply.title': '{refusedWrites} {refusedWrites|write|writes} refused',
    'error-reply.detail': 'Memory was full and the policy had nothing to evict, so `SET` got an `OOM` error.',
    'unknown.not-served':
      'The load was not served to its end. Remove the fault that stopped it, or restart Redis sooner.',
    'unknown.never-full':
      'Memory never filled up: {keysHeld} {keysHeld|key|keys} fitted, so the policy had nothing to decide. Lower “maxmemory”, or raise “Items” or “Reads”.',
    stalled: 'The load was not served to its end.',

    start: 'The cache starts empty. Each miss is followed by a `SET`.',
    evicted: 'Memory is full. Before it runs the next command, Redis evicts `{key}`.',
    refused:
      'Memory is full, and the policy finds nothing to evict. `SET` gets an `OOM` error; reads still work.',
    'scan-starts':
      'A scan starts on {scanKeys} {scanKeys|key|keys} that nobody will read again. Just before it, the hit ratio was {hitRate}.',
    'after-scan': 'Around the end of the scan, the hit ratio is {hitRate}. Exact LRU gets {exactLruRate}.',
    end: 'Once warm, the hit ratio was {hitRate} with up to {keysHeld} {keysHeld|key|keys}, against {exactLruRate} for exact LRU.',
  },
} satisfies ScenarioText
