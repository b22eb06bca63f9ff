import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A local cache misses its invalidation',
  summary:
    'An app keeps a price in its own memory, and `CLIENT TRACKING` tells it when to drop it. Its connection is reset, and it dials again {reconnectMs} later. The price changes {changeAfterMs} after the reset.',
  invariant: 'The app serves no price that was replaced more than {allowedStaleMs} ago.',
  variants: {
    'keep-on-reconnect': {
      name: 'Keep the cache',
      summary: 'The app turns tracking on again, and keeps what it had cached.',
      caveat:
        'Redis tracks a key for the connection that read it. The new connection has read nothing, so even a change after the reconnection brings no invalidation.',
    },
    'flush-on-reconnect': {
      name: 'Flush on reconnect',
      summary: 'The app turns tracking on again, and empties its cache.',
      caveat:
        'It serves the old price until it is back, so a long outage still breaks it: flushing as soon as the connection closes is safer. A link that goes silent or slow closes nothing, and needs a regular `PING` or a local TTL. After a flush, every key is read from Redis again.',
    },
  },
  params: {
    reconnectMs: 'Wait before reconnecting',
    changeAfterMs: 'From the reset to the change',
    allowedStaleMs: 'Staleness allowed',
  },
  metrics: {
    reads: 'Prices served',
    staleReads: 'Stale prices served',
    longestStaleMs: 'Longest staleness',
    invalidations: 'Invalidations received',
  },
  phrases: {
    caches: 'The app reads the price, {price}, from Redis, and keeps it in memory.',
    invalidated: 'The price has changed, and Redis pushes an invalidation. The app drops its copy.',
    changes:
      'The writer sets the price to {price}. The app’s earlier connection is gone, and so is its tracking.',
    keeps: 'The app reconnects and turns tracking on. It keeps its copy, which Redis does not track.',
    'starts-empty': 'The app reconnects and turns tracking on. Its cache is now empty.',
    'serves-stale': 'The app serves {price}, {staleMs} after the price became {truth}.',
    'serves-fresh': 'The app serves the new price, {price}.',
    'tracking-ends': 'tracking ends',
    stale: 'still serves {price}',
    'holds.title': 'No price was stale for long',
    'holds.detail':
      'Stale prices served: {staleReads} of {reads}. None had been replaced for more than {allowedStaleMs}.',
    'stale-for-long.title': 'The app served a stale price for too long',
    'stale-for-long.detail':
      'It served {price} when the price had been {truth} for {staleMs}. Only {allowedStaleMs} is allowed.',
    'no-untracked-change':
      'No change of price was seen after the app lost a connection with a price cached. Remove the fault that stops the app or the writer.',
    'no-late-read':
      'The app served no price later than {allowedStaleMs} after the last change. Remove the fault that stops the app or delays the writer.',
    stalled: 'But the app served nothing from its own cache.',
  },
} satisfies ScenarioText
