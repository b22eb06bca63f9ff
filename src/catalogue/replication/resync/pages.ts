import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'

const WAIT_MS = 4000

interface Writes {
  readonly writesPerSecond: number
  readonly valueKb: number
}

export function* cachePages(actor: Actor, { writesPerSecond, valueKb }: Writes, untilMs: number): Program {
  const { redis, note, elapsedMs } = actor
  const html = '<html>'.padEnd(valueKb * 1024, '.')
  for (let count = 0; elapsedMs() < untilMs; count++) {
    if (isOk(yield* redis.call('SET', `page:${count}`, html))) note({ name: 'page-cached' })
    yield* sleep(1000 / writesPerSecond)
  }
  if ((yield* redis.call('WAIT', 1, WAIT_MS)) === 1) note({ name: 'caught-up' })
}
