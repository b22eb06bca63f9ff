import { all, junk, key, lines } from '../words.ts'

export const random = all('PUBLISH SPUBLISH', key, junk)

const PATTERNS = String.raw`* a* *b ?b a?* [ab]c [^a]c [c-a]* a[ a[b a\* \a\b a\ [a\]]c []c [^]c [a-]c **b* *a*a*b`
const CHANNELS = String.raw`a b ab bc cc a* a[ a\ ]c -c aab abab`.split(' ')

export const cases = {
  'in RESP3 a subscriber may do anything, and hears itself first':
    lines(`HELLO 3; SUBSCRIBE a; GET k; PING; PING x; PUBLISH a m; ...; EVAL return(redis.call('publish','a','m')) 0; ...
    MULTI; PUBLISH a m; GET k; EXEC; ...; BLPOP q 0 &; B: PUBLISH a m; ...; B: RPUSH q x; ...; CLIENT INFO
    HELLO 2; GET k; B: PUBLISH a m; ...; RESET; HELLO`),
  'in RESP2 a subscriber may do little else':
    lines(`HELLO 2; UNSUBSCRIBE; SUBSCRIBE a b a; ...; ...; GET k; GET; PING; PING x; MULTI
    UNSUBSCRIBE c a; ...; UNSUBSCRIBE; PING`),
  'channels and patterns count together, and shard channels apart':
    lines(`SUBSCRIBE a; PSUBSCRIBE a*; SSUBSCRIBE a
    B: PUBLISH a one; ...; ...; B: SPUBLISH a two; ...; B: PUBSUB CHANNELS; B: PUBSUB CHANNELS b*; B: PUBSUB NUMPAT
    B: PUBSUB NUMSUB a b; B: PUBSUB SHARDCHANNELS; B: PUBSUB SHARDNUMSUB a; B: PUBSUB channels a b; B: PUBSUB HELP
    UNSUBSCRIBE; UNSUBSCRIBE; PUNSUBSCRIBE; PING; SUNSUBSCRIBE; SUNSUBSCRIBE; PUNSUBSCRIBE; PING`),
  'subscribing inside a transaction': lines(`MULTI; SSUBSCRIBE a; SUBSCRIBE a b; GET k; EXEC; ...; GET k`),
  patterns: [
    ['SUBSCRIBE', ...CHANNELS],
    ...CHANNELS.slice(1).map(() => '...'),
    ...PATTERNS.split(' ').map((pattern) => ['B:', 'PUBSUB', 'CHANNELS', pattern]),
  ],
}
