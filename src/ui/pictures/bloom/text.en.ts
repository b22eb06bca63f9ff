export const en = {
  start: {
    title: 'The filter is empty.',
    detail:
      'Each item will set {hashes} of its bits. Asked about an id, it says yes if all that id’s bits are 1. When other items set them all, that yes is a false positive.',
  },
  filled: {
    title: 'The items are in.',
    detail: 'Next, the filter is asked about ids that it was never given.',
  },
  steps: {
    add: {
      chip: 'add {item}',
      title: 'Adding {item}.',
      detail: 'It hashes to {count} {count|bit|bits}, now 1. The filter keeps no record of whose they are.',
    },
    asked: {
      chip: 'is {item} here?',
      title: 'Asking about {item}.',
      detail: 'It goes through the same hashes, and the filter looks at the bits that they choose.',
    },
    absent: {
      chip: 'is {item} here? no',
      title: 'A right “no”.',
      detail:
        '{item} was never added, and its bit {bit} is 0. Had other items set all its bits, the filter would say yes: a false positive.',
    },
    falsePositive: {
      chip: 'is {item} here? yes ✕',
      title: 'False positive.',
      detail:
        '{item} was never added, yet the filter says yes: other items happen to have set every bit that it hashes to.',
    },
    delete: {
      chip: 'delete {item}',
      title: 'Deleting {item}.',
      detail: 'Its bits go back to 0, even those that other items set too.',
    },
    member: {
      chip: 'is {item} here? yes',
      title: 'A right “yes”.',
      detail: '{item} was added, and every bit that it set is still 1.',
    },
    falseNegative: {
      chip: 'is {item} here? no ✕',
      title: 'False negative.',
      detail:
        '{item} was added, yet the filter says no: it shared bit {bit} with {by}, whose deletion cleared it.',
    },
  },
  denied: {
    lost: '{item} was added, yet the filter says no: its bit {bit} was lost when Redis restarted.',
    unexplained:
      'The filter says no to {item}. An earlier write was never confirmed, so the bits here may differ from Redis’s.',
  },
  mistakes: {
    falsePositive: {
      name: 'False positives',
      all: '{total} false {total|positive|positives}',
      one: 'False positive {nth} of {total}: {item}',
      previous: 'Previous false positive',
      next: 'Next false positive',
    },
    falseNegative: {
      name: 'False negatives',
      all: '{total} false {total|negative|negatives}',
      one: 'False negative {nth} of {total}: {item}',
      previous: 'Previous false negative',
      next: 'Next false negative',
    },
  },
  noFalsePositive: 'No false positive in this run.',
  noneSoFar: 'No false positive so far.',
  small: {
    empty: 'nothing added yet',
    filled: '{count} {count|item|items} added',
    hash: 'hash {nth}',
    answers: {
      asked: '…',
      absent: 'no',
      member: 'yes',
      falsePositive: 'yes ✕ wrong',
      falseNegative: 'no ✕ wrong',
    },
    added: 'The items added, each with its bits',
    counted: 'Under each bit are its number, and how many items have set it.',
  },
  cards: 'This id’s bits',
  card: {
    bit: '#{bit}',
    set: 'is 1, set by',
    others: '+ {others} more',
    cleared: '0, cleared by',
    never: 'is 0',
  },
  bit: {
    untouched: 'Bit {bit} is 0: no item has set it.',
    lost: 'Bit {bit} is 0: it was lost when Redis restarted.',
    cleared: 'Bit {bit} is 0: deleting {by} cleared it.',
    setByOne: 'Bit {bit} is 1: set by {by}.',
    setByTwo: 'Bit {bit} is 1: set by {by} and {alsoBy}.',
    setByMany: 'Bit {bit} is 1: set by {by}, {alsoBy} and {more} more.',
  },
  cell: 'Bits {first} to {last}: {count} set.',
  grid: '{setBits} of {bits} {bits|bit|bits} set ({fillRate}), drawn solid.',
  pointHint: ' Point at one to see who set it.',
  sharedGrid: '{setBits} of {bits} bits set ({fillRate}). A cell is {each} bits; more solid is fuller.',
  passingNo: '◇ At the cursor: {item} rightly gets no, as bit {bit} is 0.',
  passingYes: 'At the cursor: {item} rightly gets yes.',
  rate: 'False-positive rate',
  measured: 'measured {rate}',
  wrongOf: '({wrong} of {asked})',
  target: 'target {targetRate}',
  predicted: 'theory {rate}',
  band: 'grey: too near the target to tell',
  probesAxis: 'absent ids asked about',
  theory: 'Theory: (1 − e^(−kn/m))^k',
  shape: 'm = {bits}, k = {hashes}.',
  within: 'On target for n\u00a0≤\u00a0{within}.',
  point: 'n = {added}: {rate}',
  itemsAxis: 'items added, n',
}
