import { createHook, executionAsyncResource } from 'node:async_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { CodeProblem } from '../problem.ts'
import type { ClientProcess } from '../process/process.ts'

/** Node runs these before the next immediate, unless something real holds them up. */
const WITHIN_A_TURN = ['PROMISE', 'TickObject', 'Microtask']
/** These always call back later. Others, such as zlib's, also stand behind calls that do not. */
const ALWAYS_LATER = /^(Timeout|Immediate|FSREQ|GET\w+REQWRAP|QUERYWRAP|\w+CONNECTWRAP)/
/** How long real work gets to show itself, after a run that may have begun some. */
const GRACE_MS = 20

interface Start {
  readonly client: ClientProcess
  readonly type: string
  readonly origin: Error | undefined
}

/** The process whose turn it is in this thread. */
export const turn: { client?: ClientProcess } = {}

let isNodesImmediateNext = false

/** Node sets an immediate of its own, right after a listener has taken an uncaught exception. */
export function expectNodesImmediate(): void {
  isNodesImmediateNext = true
  process.nextTick(() => (isNodesImmediateNext = false))
}

/** Faultline's own synchronous work within a turn, whose threads and ports are none of the process's. */
export function unwatched<Result>(work: () => Result): Result {
  const { client } = turn
  turn.client = undefined
  try {
    return work()
  } finally {
    turn.client = client
  }
}

/** An error from a callback that has no turn would end the whole command. */
function muffleErrors(): void {
  const ignore = (): void => {}
  process.on('uncaughtException', ignore).on('unhandledRejection', ignore)
  setImmediate(() => process.off('uncaughtException', ignore).off('unhandledRejection', ignore))
}

/**
 * Does `work`, and throws a `CodeProblem` if a process began real asynchronous work meanwhile, which calls back at a
 * real time. Watching slows every promise, so most runs of a search go without.
 */
export async function refusingStrays<Result>(work: () => Promise<Result>): Promise<Result> {
  const starts = new WeakMap<object, Start>()
  let problem: Error | undefined
  let mayBePending = false
  const notice = ({ client, type, origin }: Start): void => {
    if (problem || client.hasBackground) return
    problem = new CodeProblem('real-work', { name: type }, client.placeToShow(origin))
    client.machine.abort(problem)
  }
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      const { client } = turn
      if (!client) return
      if (type === 'Immediate' && isNodesImmediateNext) return void (isNodesImmediateNext = false)
      const isUsual = WITHIN_A_TURN.includes(type)
      const start = { client, type, origin: isUsual ? undefined : new Error() }
      starts.set(resource, start)
      mayBePending ||= !isUsual
      if (!ALWAYS_LATER.test(type)) return
      // A stand-in declares its work only once it has begun.
      process.nextTick(() => {
        notice(start)
        // It would keep the command alive.
        if (problem && type === 'Timeout') clearTimeout(resource as NodeJS.Timeout)
      })
    },
    before() {
      const start = turn.client ? undefined : starts.get(executionAsyncResource())
      if (!start || (start.client.state === 'down' && WITHIN_A_TURN.includes(start.type) && !problem)) return
      notice(start)
      if (problem) muffleErrors()
    },
  }).enable()
  try {
    const result = await work()
    if (mayBePending) await sleep(GRACE_MS)
    if (problem) throw problem
    return result
  } finally {
    // After a stray the hook stays, to muffle those that are still to come.
    if (!problem) hook.disable()
  }
}
