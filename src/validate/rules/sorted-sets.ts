import { RANDOM_PICKS, scanPage, type Rules } from './rule.ts'

export const SORTED_SET_RULES: Rules = {
  zrandmember: RANDOM_PICKS,
  zscan: scanPage(2, 2),
}
