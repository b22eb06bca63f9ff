/** For the beats of lock-story.ts, and the mark of an overlap. */
export const lockPhrases = {
  'lock.takes': '{client} takes the lock.',
  'lock.takes-confirmed': '{client} takes the lock on {nodes}, and `WAIT` confirms that a replica has it.',
  'lock.takes-majority': '{client} takes the lock on {granted} of 5 masters ({nodes}).',
  'lock.takes-committed': 'A majority has committed the request, and {nodes} gives {client} the lock.',
  'lock.takes-in-turn': '{client} gets the lock, now that {other} has released it.',
  'lock.takes-over': '{client} gets the lock that {other} left behind when it crashed.',
  'lock.takes-too': '{client} gets the lock, while {other} is still working under it.',
  'lock.takes-from-frozen': '{client} gets the lock. {other} is frozen, and still believes that it holds it.',
  'lock.granted-unheard': '{node} grants {client} the lock, but the answer never reaches {client}.',
  'lock.kept-out': '{client} asks for the lock, is refused, and keeps trying.',
  'lock.finishes': '{client} finishes its work, {heldMs} after it took the lock.',
  'lock.release-to-dead': '{client} is done, but its release goes to {node}, which is down.',
  'lock.release-lost': '{client} is done and sends its release, but {node} never confirms it.',
  'lock.release-counted':
    '{client} is done and releases, but it was counted in more than once, so the key stays.',
  'lock.release-uncopied':
    '{client} releases the lock on {node}, but the release never reaches the next master.',
  'lock.lapses': '{client}’s lease runs out before it has finished. Nothing tells {client}.',
  'lock.lapses-frozen': '{client}’s lease runs out while it is frozen.',
  'lock.expired': '{client}’s lease runs out, with its key still unreleased.',
  'lock.jumped':
    '{node}’s clock jumps past the deadline of {client}’s key, which expires at once. Nothing tells {client}.',
  'lock.session-expired':
    'The lock service has not heard from {client} in time. It ends {client}’s session, and with it the lock.',
  'lock.deleted': '{by} sends `DEL` to release its lock. The key that it deletes is {client}’s.',
  'lock.replaced':
    'By {by}’s clock, the deadline on {client}’s lock has passed. {by} replaces it with `GETSET`.',
  'lock.forgotten': '{node} starts again with no data, and has forgotten {client}’s lock.',
  'lock.failover': 'The Sentinels promote {node}, which does not have {client}’s key.',
  'lock.gone': 'When {by} asks, {node} does not have {client}’s key.',

  'mark.two-holders': 'two holders for {forMs}',
}

/** For `oneHolderAtATime`. A scenario spreads these, then adds its own. */
export const holdPhrases = {
  ...lockPhrases,
  'holds.title': 'One holder at a time',
  'holds.detail': 'No client got the lock while another was working under it.',
  'two-holders.title': 'Two clients held the lock',
  'two-holders.detail': '{other} and {client} both believed that they held it, for {forMs}.',
  stalled: 'But not every client finished its work.',
  'unknown.one-holder':
    'Fewer than two clients ever held the lock. Remove the fault that stopped the other one.',
  'unknown.holder-died':
    '{client} crashed before its work was done, so the lock never had to last to the end of it. Remove that crash.',
  'unknown.no-rival':
    'Nobody asked for the lock while another client was working under it. Make the work longer, or remove the fault that held the rival up.',
}

/** For `noLostUpdate` and withdrawals.ts. */
export const withdrawalPhrases = {
  ...lockPhrases,
  'holds.title': 'No update was lost',
  'holds.detail': 'The balance ends at {balance}: every withdrawal that completed counts.',
  'lost-update.title': 'One update was lost',
  'lost-update.detail': 'The balance ends at {balance}. It should be {rightBalance}.',
  stalled: 'But the two withdrawals did not both complete.',
  'unknown.one-writer':
    'Fewer than two clients wrote the balance, so no update could be lost. Remove the fault that stopped the other one.',
  'fenced-off':
    'The database refuses {client}: token {token} is below the fence, {fence}. {client} has to start again.',
  overwrites: '{other} and {client} both write {value}. One withdrawal has vanished.',
  'writes-last': '{client} writes {balance}. Both withdrawals count.',
  writes: '{client} writes a balance of {value}.',
  'mark.lost-update': 'lost update: should be {rightBalance}',
  'mark.db-read': 'reads {value}',
  'mark.db-read-token': 'reads {value}, token {token}',
  'mark.db-write': 'writes {value}',
  'mark.db-refused': 'refuses token {token}',
}

/** Why a restart is unfair to a lock on one Redis. */
export const RESTART_FORGETS: string =
  'The only Redis keeps nothing on disk, so a restart forgets a lock of any kind.'

export const withdrawalMetrics = {
  lostUpdates: 'Lost updates',
  balance: 'Final balance',
  rightBalance: 'Right balance',
  overlapMs: 'Time with two holders',
}
