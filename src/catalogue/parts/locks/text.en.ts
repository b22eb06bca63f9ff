/** For `oneHolderAtATime` and the beats and marks of hold-story.ts. A scenario spreads these, then adds its own. */
export const holdPhrases = {
  'holds.title': 'One holder at a time',
  'holds.detail': 'No client got the lock while another was working under it.',
  'two-holders.title': 'Two clients held the lock',
  'two-holders.detail': '{other} and {client} both believed that they held it, for {forMs}.',
  stalled: 'But not every client finished its work.',

  takes: '{client} takes the lock.',
  'takes-in-turn': '{client} gets the lock, now that {other} is done with it.',
  'takes-too': '{client} gets the lock, while {other} still believes that it holds it.',
  'kept-out': '{client} asks for the lock, is refused, and keeps trying.',
  lapses: '{client}’s lease runs out before it has finished. Nothing tells {client}.',
  finishes: '{client} finishes its work, {heldMs} after it took the lock.',
  unfinished: 'The run ends after {endMs}, with work still not done.',

  'mark.two-holders': 'two holders for {forMs}',
}
