import { ANY_ORDER, PAIRS_IN_ANY_ORDER, RANDOM_PICKS, scanPage, type Rules } from './rule.ts'

export const COLLECTION_RULES: Rules = {
  smembers: ANY_ORDER,
  sinter: ANY_ORDER,
  sunion: ANY_ORDER,
  sdiff: ANY_ORDER,
  spop: ANY_ORDER,
  srandmember: RANDOM_PICKS,
  sscan: scanPage(2, 1),
  hkeys: ANY_ORDER,
  hvals: ANY_ORDER,
  hgetall: PAIRS_IN_ANY_ORDER,
  hrandfield: RANDOM_PICKS,
  hscan: scanPage(2, 2),
}
