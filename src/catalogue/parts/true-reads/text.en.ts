/** Each scenario adds `wrong-read.title`, and a phrase for each fact that its clients note. */
export const trueReadsEn = {
  metrics: { reads: 'Reads', wrongReads: 'Wrong reads' },
  phrases: {
    'holds.title': 'No reader got a wrong value',
    'holds.detail': 'Of {reads} {reads|read|reads}, none differed from what was stored.',
    'wrong-read.detail': '{client} got `{value}`, where the true value is `{truth}`.',
    stalled: 'Not every value was stored and read back.',
    'reads-true': '{client} reads, and gets the true value, `{value}`.',
    got: '{client} gets `{value}`. It asked before the write was acknowledged, so this read is not judged.',
    tally: 'In all: {reads} {reads|read|reads}, {wrongReads} wrong.',
    'mark.wrong': 'got {value}, not {truth}',
  },
}
