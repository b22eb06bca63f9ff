import type { Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { ALL_ARE_KEYS as keys, type CommandSpec } from '../spec.ts'

const KEY_US = 0.2

export const KEY_COMMANDS: readonly CommandSpec[] = [
  { name: 'del', arity: -2, flags: ['write'], keys, run: del },
  { name: 'exists', arity: -2, flags: ['readonly'], keys, run: exists },
]

function del(call: Call): Reply {
  let deleted = 0
  for (const key of call.args.slice(1)) {
    if (!call.item(key)) continue
    call.db.delete(key)
    call.changed(key, 'del')
    deleted++
  }
  call.spend(call.args.length * KEY_US)
  return deleted
}

function exists(call: Call): Reply {
  call.spend(call.args.length * KEY_US)
  return call.args.slice(1).filter((key) => call.item(key)).length
}
