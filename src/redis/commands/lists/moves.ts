import type { Bytes } from '../../../resp/bytes.ts'
import type { Command, Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { fail, SYNTAX } from '../../errors.ts'
import { blockUntilMs } from '../../numbers/timeout.ts'
import { ListValue, type End } from '../../values/list.ts'
import { TWO_KEYS, type CommandSpec } from '../spec.ts'
import { awaitList, createList, POP, PUSH } from './lists.ts'

type Route = readonly [from: End, to: End]

const RIGHT_TO_LEFT: Route = ['right', 'left']

const moves = { flags: ['write', 'denyoom'], keys: TWO_KEYS } as const
const blocks = { flags: ['write', 'denyoom', 'noscript', 'blocking'], keys: TWO_KEYS } as const

export const MOVE_COMMANDS: readonly CommandSpec[] = [
  { name: 'lmove', arity: 5, ...moves, run: (call) => move(call, parseRoute(call)) },
  { name: 'rpoplpush', arity: 3, ...moves, run: (call) => move(call, RIGHT_TO_LEFT) },
  { name: 'blmove', arity: 6, ...blocks, run: (call) => blockingMove(call, parseRoute(call), 'LMOVE') },
  { name: 'brpoplpush', arity: 4, ...blocks, run: (call) => blockingMove(call, RIGHT_TO_LEFT, 'RPOPLPUSH') },
]

function parseEnd(argument: Bytes): End {
  const word = keyword(argument)
  return word === 'left' || word === 'right' ? word : fail(SYNTAX)
}

function parseRoute(call: Call): Route {
  return [parseEnd(call.arg(3)), parseEnd(call.arg(4))]
}

/** The push is reported before the pop, so a list of one element that moves onto itself keeps its key. */
function transfer(call: Call, source: ListValue, [from, to]: Route): Bytes {
  const destination = call.value(call.arg(2), ListValue) ?? createList(call, call.arg(2))
  const element = source.popOne(from)
  destination.push(to, element)
  call.changed(call.arg(2), PUSH[to])
  call.changed(call.arg(1), POP[from])
  return element
}

function move(call: Call, route: Route): Reply {
  const source = call.value(call.arg(1), ListValue)
  return source ? transfer(call, source, route) : null
}

function blockingMove(call: Call, route: Route, plainName: string): Reply | undefined {
  const untilMs = blockUntilMs(call, call.args.at(-1)!, 'seconds')
  const plain: Command = [plainName, ...call.args.slice(1, -1)]
  const serve = (list: ListValue): Reply => {
    const element = transfer(call, list, route)
    call.propagateAs(plain)
    return element
  }
  const source = call.value(call.arg(1), ListValue)
  if (source) return serve(source)
  return call.origin === 'client' ? awaitList(call, [call.arg(1)], untilMs, (_, list) => serve(list)) : null
}
