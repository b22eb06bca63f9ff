import { isError } from '../../resp/reply.ts'
import type { Socket } from '../../sim/socket.ts'
import { Call } from '../call.ts'
import { Client } from '../client.ts'
import { findCommand } from '../commands/table.ts'
import { findRenamed } from '../config/renames.ts'
import type { SavedKey } from '../keyspace/keyspace.ts'
import type { RedisNode } from '../node.ts'
import { writesIn, type Image, type Log } from './files.ts'
import type { Load } from './loading.ts'

const REPLAY_COMMAND_US = 1

/** A master leaves out the keys that died while it was down, and tells its replicas. A replica waits to be told. */
export function loadImage(node: RedisNode, { keys, position, writes }: Image): void {
  const { host, keyspace, replication } = node
  const nowMs = host.unixMs
  const isDropped = ({ expiresAtMs }: SavedKey): boolean =>
    !replication.upstream && expiresAtMs !== undefined && expiresAtMs < nowMs
  const apply = (): void => keyspace.load(keys.filter((saved) => !isDropped(saved)))
  loadAtStart(node, { keys, apply }, writes)
  if (position) replication.resumeAt(position)
  for (const { db, key } of keys.filter(isDropped)) replication.write(['DEL', key], false, db)
}

/** No key expires during the replay, since later commands may rely on it. A log keeps no replication history. */
export function replayLog(node: RedisNode, log: Log): void {
  const { effects, host, keyspace } = node
  // The commands of a log are answered to nobody.
  const client = new Client(0, {} as Socket, node)
  client.role = 'master'
  const replay = (): void => {
    for (const write of log.tail) {
      for (const { db, command } of write) {
        const renamed = findRenamed(node.config['rename-command'], command, findCommand)
        // Redis would refuse to start from a log with a name that has since been taken away.
        const spec = isError(renamed) ? findCommand(command) : renamed
        if (isError(spec)) throw new Error(`The append-only file holds an unknown command: ${command[0]}`)
        client.db = keyspace.databases[db]!
        new Call(node, client, spec, command, 'transaction').attempt(spec.run)
        host.spend(REPLAY_COMMAND_US)
      }
      effects.propagate(false)
    }
  }
  const { base, tail } = log
  loadAtStart(node, { keys: base.keys, tail, apply: () => keyspace.load(base.keys, replay) }, writesIn(log))
}

function loadAtStart(node: RedisNode, load: Pick<Load, 'keys' | 'tail' | 'apply'>, writes: number): void {
  const { host, loading, persistence } = node
  const onDone = (): void => void host.recorder.instant('log', host.lane, { name: 'loaded-from-disk' })
  loading.run({ ...load, isAtStart: true, onDone })
  persistence.files.applied = writes
}
