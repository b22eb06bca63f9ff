import type { ProgramStarterId } from './programs.ts'

/** The scenarios that lead to each of the playground's programs. Kept apart, so that their pages load no program. */
export const LEADS_TO_STARTER: Record<ProgramStarterId, readonly string[]> = {
  lock: [
    'lock-loss',
    'lock-no-expiry',
    'lock-wrong-release',
    'lock-lease-overrun',
    'lock-pause',
    'lock-clock-skew',
    'server-clock-jump',
    'lock-getset-race',
    'redlock-restart',
    'lock-contention',
    'scheduled-job',
  ],
  counter: ['counter', 'idempotency', 'oversell', 'resend-twice'],
  'cache-aside': ['double-write', 'invalidation-lost', 'db-replica-lag'],
  'rate-limiter': ['rate-limit'],
  queue: ['message-queue', 'delay-queue'],
}
