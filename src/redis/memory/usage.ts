import type { Bytes } from '../../resp/bytes.ts'
import { LEAST_BUCKETS } from '../keyspace/dict.ts'
import type { RedisNode } from '../node.ts'
import { StringValue } from '../values/string.ts'
import type { Value } from '../values/value.ts'
import { allocated, BUCKET_BYTES, DICT_ENTRY_BYTES, sdsBytes } from './sizes.ts'

// Measured on Redis 7.0.15 with jemalloc, as the growth of `used_memory`.
export const STARTUP_BYTES = 908_776
const CLIENT_BYTES = 24_500
/** The latency histogram that a command gets when it is first used. */
const HISTOGRAM_BYTES = 24_688

const ENTRY_BYTES = allocated(DICT_ENTRY_BYTES)
const UNUSED_DATABASE_BYTES = 2 * LEAST_BUCKETS * BUCKET_BYTES

/** Small integers are one object for all keys, unless eviction needs each key's own record of use. */
export function isShared({ config }: RedisNode, value: Value): boolean {
  if (!(value instanceof StringValue && value.isSmallInteger)) return false
  return config.maxmemory === 0 || !/-l[rf]u$/.test(config['maxmemory-policy'])
}

export function itemBytes(node: RedisNode, key: Bytes, value: Value): number {
  return ENTRY_BYTES + sdsBytes(key.length) + (isShared(node, value) ? 0 : value.memoryBytes)
}

/** Keys, values, deadlines and the tables that hold them. */
export function datasetBytes({ keyspace: { databases, firstUnused } }: RedisNode): number {
  let bytes = (databases.length - firstUnused) * UNUSED_DATABASE_BYTES
  for (let index = 0; index < firstUnused; index++) {
    const { items, expires, itemBytes: held } = databases[index]!
    bytes += held + expires.size * ENTRY_BYTES + (items.bucketCount + expires.bucketCount) * BUCKET_BYTES
  }
  return bytes
}

/** All that is not data. */
export function overheadBytes({ buffers, clients, config, stats }: RedisNode): number {
  const histograms = config['latency-tracking'] ? stats.commands.size : 0
  return STARTUP_BYTES + histograms * HISTOGRAM_BYTES + clients.size * CLIENT_BYTES + buffers.clientBytes
}

/** `used_memory`. */
export function usedBytes(node: RedisNode): number {
  return (node.frozenOverheadBytes ?? overheadBytes(node)) + datasetBytes(node)
}

export function hasRoomFor(node: RedisNode, moreBytes: number): boolean {
  const { maxmemory } = node.config
  return maxmemory === 0 || usedBytes(node) + moreBytes <= maxmemory
}
