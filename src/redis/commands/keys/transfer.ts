import type { Bytes } from '../../../resp/bytes.ts'
import { OK, type Reply } from '../../../resp/reply.ts'
import { int32, integerBetween, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, NO_SUCH_DATABASE, NO_SUCH_KEY, SYNTAX } from '../../errors.ts'
import type { Database, Item } from '../../keyspace/database.ts'
import { noteAccess } from '../../memory/access.ts'
import { StringValue } from '../../values/string.ts'
import { FIRST_IS_KEY, TWO_KEYS as keys, type CommandSpec } from '../spec.ts'

const SAME_OBJECT = err('source and destination objects are the same')

export const TRANSFER_COMMANDS: readonly CommandSpec[] = [
  { name: 'rename', arity: 3, flags: ['write'], keys, run: (call) => (rename(call, true), OK) },
  { name: 'renamenx', arity: 3, flags: ['write', 'fast'], keys, run: (call) => rename(call, false) },
  { name: 'move', arity: 3, flags: ['write', 'fast'], keys: FIRST_IS_KEY, run: move },
  { name: 'copy', arity: -3, flags: ['write', 'denyoom'], keys, run: copy },
  { name: 'swapdb', arity: 3, flags: ['write', 'fast'], run: swapDatabases },
]

function databaseAt(call: Call, index: number): Database {
  return call.node.keyspace.databases[index] ?? fail(NO_SUCH_DATABASE)
}

/** Clears the destination. False if it is taken, and must stay so. */
function makeWay(call: Call, db: Database, key: Bytes, replaces: boolean): boolean {
  const occupant = call.live(key, db)
  if (!occupant) return true
  noteAccess(call.node, occupant)
  if (!replaces) return false
  call.spendOnFreeing(occupant.value.parts)
  db.delete(key)
  return true
}

/** The first key's value takes its deadline and its record of use along. */
function relocate(call: Call, { value, expiresAtMs, access }: Item, db: Database, key: Bytes): void {
  call.node.keyspace.put(db, key, value, expiresAtMs).access = access
  call.db.delete(call.arg(1))
}

function rename(call: Call, replaces: boolean): 0 | 1 {
  const from = call.arg(1)
  const to = call.arg(2)
  const item = call.item(from) ?? fail(NO_SUCH_KEY)
  if (from === to || !makeWay(call, call.db, to, replaces)) return 0
  relocate(call, item, call.db, to)
  call.changed(from, 'rename_from')
  call.changed(to, 'rename_to')
  return 1
}

function move(call: Call): Reply {
  if (call.node.cluster) return err('MOVE is not allowed in cluster mode')
  const key = call.arg(1)
  const target = databaseAt(call, int32(call.arg(2)))
  if (target === call.db) return SAME_OBJECT
  const item = call.item(key)
  if (!item || !makeWay(call, target, key, false)) return 0
  relocate(call, item, target, key)
  call.changed(key, 'move_from')
  call.changed(key, 'move_to', target)
  return 1
}

function copy(call: Call): Reply {
  const { args } = call
  const to = call.arg(2)
  let target = call.db
  let replaces = false
  for (let at = 3; at < args.length; at++) {
    const word = keyword(args[at]!)
    if (word === 'replace') replaces = true
    else if (word === 'db') target = databaseAt(call, int32(args[++at] ?? fail(SYNTAX)))
    else return SYNTAX
  }
  if (call.node.cluster && target !== call.db)
    return err('Copying to another database is not allowed in cluster mode')
  if (target === call.db && to === call.arg(1)) return SAME_OBJECT
  const item = call.item(call.arg(1), true)
  if (!item || !makeWay(call, target, to, replaces)) return 0

  const { value, expiresAtMs } = item
  call.node.keyspace.put(
    target,
    to,
    value instanceof StringValue ? value.duplicate() : value.copy(),
    expiresAtMs,
  )
  call.changed(to, 'copy_to', target)
  call.spendOnElements(value.parts)
  call.spendOnBytes(value.memoryBytes)
  return 1
}

function swapDatabases(call: Call): Reply {
  if (call.node.cluster) return err('SWAPDB is not allowed in cluster mode')
  const index = (at: number, ordinal: string): number =>
    integerBetween(call.arg(at), -(2 ** 31), 2 ** 31 - 1, err(`invalid ${ordinal} DB index`))
  const [one, other] = [index(1, 'first'), index(2, 'second')]
  call.node.keyspace.swap(databaseAt(call, one), databaseAt(call, other))
  call.propagateAs(call.args)
  return OK
}
