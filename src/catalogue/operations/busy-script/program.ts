import { isError, isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { noteOutcome } from '../../../scenario/checkers/no-error-reply.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { factType } from '../../../trace/fact.ts'

export const JOB_BEGAN = factType('job-began')
export const JOB_DONE = factType('job-done')
/** `code` is OK, or the first word of the error. */
export const KILL_TRIED = factType<{ code: string }>('kill-tried')

export const START_MS = 80
export const GAP_MS = 5
export const READ_EVERY_MS = 25

// The loop stands for the work. It watches the clock, so it takes as long on any machine.
const REPRICE = `local function nowMs()
  local time = redis.call('TIME')
  return time[1] * 1000 + time[2] / 1000
end
if ARGV[2] == '1' then redis.call('INCR', KEYS[1]) end
local startMs = nowMs()
while nowMs() - startMs < tonumber(ARGV[1]) do end
return redis.call('INCR', KEYS[1])`

/** Does `workMs` of work, at most `scriptMs` of it in each script. */
export function* reprice(
  { redis, note }: Actor,
  workMs: number,
  scriptMs: number,
  writesFirst: number,
): Program {
  yield* sleep(START_MS)
  note(JOB_BEGAN, {})
  for (let leftMs = workMs; leftMs > 0; leftMs -= scriptMs) {
    if (leftMs < workMs) yield* sleep(GAP_MS)
    const reply = yield* redis.call('EVAL', REPRICE, 1, 'repriced', Math.min(leftMs, scriptMs), writesFirst)
    if (isError(reply)) return
  }
  note(JOB_DONE, {})
}

export function* serveShop({ redis, note, elapsedMs }: Actor, untilMs: number): Program {
  yield* redis.call('SET', 'price', 10)
  while (elapsedMs() < untilMs) {
    noteOutcome(note, yield* redis.call('GET', 'price'))
    // Customers come by the clock, however long the last one waited.
    yield* sleep(READ_EVERY_MS - (Math.floor(elapsedMs()) % READ_EVERY_MS))
  }
}

/** Does what the error tells it to. */
export function* killIfBusy({ redis, note, elapsedMs }: Actor, untilMs: number): Program {
  while (elapsedMs() < untilMs) {
    yield* sleep(4 * READ_EVERY_MS)
    const health = yield* redis.call('PING')
    if (!isError(health) || !health.error.startsWith('BUSY')) continue
    yield* sleep(2 * READ_EVERY_MS)
    const reply = yield* redis.call('SCRIPT', 'KILL')
    if (isOk(reply) || isError(reply))
      note(KILL_TRIED, { code: isError(reply) ? reply.error.split(' ')[0]! : 'OK' })
    return
  }
}
