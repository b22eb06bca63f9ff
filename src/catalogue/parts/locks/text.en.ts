/** For `oneHolderAtATime` and the beats and marks of hold-story.ts. A scenario spreads these, then adds its own. */
export const holdPhrases = {
  'holds.title': 'One holder at a time',
  'holds.detail': 'No client got the lock while another was working under it.',
  'two-holders.title': 'Two clients held the lock',
  'two-holders.detail': '{other} and {client} both believed that they held it, for {forMs}.',
  stalled: 'But not every client finished its work.',

  takes: '{client} takes the lock.',
  'takes-in-turn': '{client} gets the lock, now that {other} is done with it.',
  'takes-over': '{client} gets the lock, which {other} held when it crashed.',
  'takes-too': '{client} gets the lock, while {other} still believes that it holds it.',
  'kept-out': '{client} asks for the lock, is refused, and keeps trying.',
  lapses: '{client}’s lease runs out before it has finished. Nothing tells {client}.',
  finishes: '{client} finishes its work, {heldMs} after it took the lock.',
  unfinished: 'The run ends after {endMs}, with work still not done.',

  'mark.two-holders': 'two holders for {forMs}',
}

/** For `noLostUpdate` and withdrawal-story.ts. */
export const withdrawalPhrases = {
  'holds.title': 'No update was lost',
  'holds.detail': 'The balance ends at {balance}: every withdrawal that completed counts.',
  'lost-update.title': 'One update was lost',
  'lost-update.detail': 'The balance ends at {balance}. It should be {rightBalance}.',
  stalled: 'But the two withdrawals did not both complete.',
  'fenced-off':
    'The database refuses {client}: token {token} is below the fence, {fence}. {client} starts again.',
  overwrites: '{other} and {client} both write {value}. One withdrawal has vanished.',
  'writes-last': '{client} writes {balance}. Both withdrawals count.',
  'never-done': 'After {endMs}, the withdrawals are still not both done.',
  'mark.lost-update': 'lost update: should be {rightBalance}',
  'mark.db-read': 'reads {value}',
  'mark.db-read-token': 'reads {value}, token {token}',
  'mark.db-write': 'writes {value}',
  'mark.db-refused': 'refuses token {token}',
}
