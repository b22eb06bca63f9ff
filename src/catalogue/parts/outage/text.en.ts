/** Phrases of the shared beats, marks and violations. A scenario spreads them into its own. */
export const outageEn = {
  'lost-write.title': '{lost} acknowledged {lost|write was|writes were} lost',
  'lost-write.detail':
    '{client} was told that {acknowledged} {acknowledged|order was|orders were} stored. It cannot find {lost} of them.',
  'never-resumed.title': 'Writes did not resume',
  'never-resumed.detail': '{client}’s last {failed} {failed|write|writes} failed, over {forMs}.',

  writes: '{client} adds orders to a set on {node}, one after another, and notes each that is acknowledged.',
  crash: '{node} is killed at {atMs}.',
  'power-cut': '{node} loses power at {atMs}.',
  'restarts-empty': '{node} starts again. It has nothing on disk to load, so it is empty.',
  'restarts-loaded': '{node} starts again, and loads what is on its disk.',
  promoted: '{node} is announced as the new master, {afterMs} after the fault.',
  resumes: '{client} writes again, to {node}. {failed} {failed|write|writes} failed in {forMs}.',
  'still-failing': '{client} stops. Its last {failed} {failed|write|writes} failed, over {forMs}.',
  'finds-lost':
    '{client} reads the set back from {node}. Of {acknowledged} acknowledged {acknowledged|order|orders}, {lost} {lost|is|are} gone.',
  'finds-all':
    '{client} reads the set back from {node}. Of {acknowledged} acknowledged {acknowledged|order|orders}, none is missing.',
  'never-read': '{client} never gets to read the set back, so what survived is unknown.',

  'mark.outage': '{failed} writes fail in {forMs}',
  'mark.lost': '{lost} acknowledged, then lost',
}

/** For a scenario whose invariant is that no acknowledged write is lost. It has the metric `acknowledgedWrites`. */
export const nothingLostEn = {
  'holds.title': 'No acknowledged write was lost',
  'holds.detail':
    '{acknowledgedWrites} {acknowledgedWrites|write was|writes were} acknowledged, and none was found missing.',
  stalled: 'The client did not get to write again and read its orders back.',
}
