import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A Bloom filter says yes to a stranger',
  summary:
    'A Bloom filter in a Redis bitmap of {bits} {bits|bit|bits} holds {items} user {items|id|ids}. It is then asked about {probes} that it was never given.',
  invariant: 'False positives stay within {targetRate}, and there is no false negative.',
  variants: {
    overfilled: {
      name: 'Overfilled',
      summary: 'The filter goes on taking items past the number that it was sized for.',
      caveat: 'A filter cannot grow and never complains. Its answers just get worse.',
    },
    'delete-bits': {
      name: 'Delete by clearing',
      summary: 'The filter is sized well, but items are removed by clearing their bits.',
      caveat: 'Items share bits. To delete, rebuild the filter, or use a counting or cuckoo filter.',
    },
    sized: {
      name: 'Sized for the load',
      summary:
        'From n\u00a0=\u00a0{items} and a target of {targetRate}, the formula gives m\u00a0=\u00a0{bits} {bits|bit|bits} and k\u00a0=\u00a0{hashes}. It aims at a quarter of the target, since a filter sized for the target itself misses it half the time.',
      caveat: 'You must know the number of items in advance, and a yes still has to be checked.',
    },
  },
  params: {
    items: 'Items (n)',
    bits: 'Bits (m)',
    hashes: 'Hashes (k)',
    probes: 'Absent ids asked',
    deletes: 'Items deleted',
    targetRate: 'Target rate',
  },
  metrics: {
    falsePositiveRate: 'Measured rate',
    predictedRate: 'Rate in theory',
    falsePositives: 'False positives',
    falseNegatives: 'False negatives',
  },
  phrases: {
    'holds.title': 'The filter kept its promise',
    'holds.detail':
      '{falsePositiveRate} false positives, within the target of {targetRate}, and no false negative.',
    'false-positives.title': '{falsePositiveRate} false positives',
    'false-positives.detail':
      'The filter said yes to {count} of {asked} absent {asked|id|ids}. The target is {targetRate}.',
    'false-negative.title': '{count} false {count|negative|negatives}',
    'false-negative.detail':
      'The filter denies {count} {count|id|ids} that it holds, which a Bloom filter must never do.',
    'unknown.unwritten':
      'Only {written} of {planned} additions and deletions were confirmed, so this is not the filter that was to be tested. Remove the fault that stopped the rest.',
    'unknown.no-members':
      'Every item was deleted, so none was left to test for a false negative. Set “Items deleted” below “Items (n)”.',
    'unknown.members-unasked':
      'Only {asked} of the {kept} ids in the set got an answer, so a false negative could have gone unseen. Remove the fault that stopped the rest.',
    'unknown.no-probes':
      'No absent id got an answer, so no rate was measured. Remove the fault that stopped them.',
    'unknown.zero-target': 'No number of probes can show that a rate is zero. Raise “Target rate”.',
    'unknown.few-probes':
      'To show a rate within {targetRate} takes at least {needed} absent ids, and this run asked about {asked}. Theory says {predictedRate}. Raise “Absent ids asked” or “Target rate”.',
    'unknown.within-chance':
      '{count} of {asked} absent {asked|id|ids} got a yes. A filter right at the target of {targetRate} could give anything from {fewest} to {most}, so this one may be on either side; theory says {predictedRate}. Give the filter more “Bits (m)”, or try another number of “Hashes (k)”. That range is wide when few absent ids are asked about.',
    stalled: 'Not every id was asked about.',

    'first-item':
      'Adding `{item}` hashes it {hashes} {hashes|way|ways}, and sets the {hashes|bit|bits} that this gives.',
    filled: 'After {count} {count|item|items}, {fillRate} of the bits are set.',
    'false-positive':
      'The first false positive: `{item}` was never added, but other items have set all its bits.',
    measured:
      '{count} of {asked} absent {asked|id|ids} got a yes: {falsePositiveRate}. Theory says {predictedRate}.',
    deleted: 'Deleting {count} {count|item|items} clears their bits, whoever else needs them.',
    'false-negative':
      '`{item}` is still in the set, but a deletion cleared one of its bits. The filter says no.',
    wiped: '`{item}` is still in the set, but Redis has restarted and lost its bits. The filter says no.',
    denied: '`{item}` was added, yet the filter says no.',
    'all-found': 'Every id that is in the set gets a yes.',
  },
} satisfies ScenarioText
