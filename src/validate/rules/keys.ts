import { ANY_ORDER, clockReading, RANDOM_PICKS, scanPage, type Rules } from './rule.ts'

export const KEY_RULES: Rules = {
  keys: ANY_ORDER,
  scan: scanPage(1, 1),
  randomkey: RANDOM_PICKS,
  ttl: clockReading(1000),
  pttl: clockReading(1),
  expiretime: clockReading(1000),
  pexpiretime: clockReading(1),
}
