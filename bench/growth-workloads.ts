import { strictEqual } from 'node:assert'
import { loadScenario } from '../src/catalogue/index.ts'
import { runOnModel } from '../src/model/run.ts'
import type { Command } from '../src/resp/reply.ts'
import { judge } from '../src/scenario/judge.ts'
import { planOf, resolveSetup } from '../src/scenario/setup.ts'
import { Trace } from '../src/trace/trace.ts'
import { BareNode } from './bare-node.ts'

export interface Workload {
  /** The smaller of the two sizes. */
  readonly size: number
  readonly run: (size: number) => unknown
}

const KEYS = 50_000
// A prime, so that elements come in no order of theirs.
const STRIDE = 7919

function sendEach(node: BareNode, count: number, commandOf: (number: number) => Command): BareNode {
  for (let index = 0; index < count; index++) node.send(commandOf((index * STRIDE) % count))
  return node
}

/** Sends each command once for every number below the size. */
function passes(...commands: ((number: number) => Command)[]): Workload {
  const run = (size: number): void => {
    const node = new BareNode()
    for (const commandOf of commands) sendEach(node, size, commandOf)
  }
  return { size: KEYS, run }
}

function scan(size: number): void {
  const node = sendEach(new BareNode(), size, (n) => ['SET', `key:${n}`, 'value'])
  let cursor = '0'
  do [cursor] = node.send(['SCAN', cursor]) as [string]
  while (cursor !== '0')
  strictEqual((node.send(['KEYS', 'key:*']) as string[]).length, size)
}

function expiry(size: number): void {
  const node = sendEach(new BareNode(), size, (n) => ['SET', `key:${n}`, 'value', 'PX', '5000'])
  node.wait(60_000)
  strictEqual(node.send(['DBSIZE']), 0)
}

/** About half of the keys fit. */
function eviction(size: number): void {
  const node = new BareNode({ maxmemory: String(1_000_000 + size * 40), 'maxmemory-policy': 'allkeys-lru' })
  sendEach(node, size, (n) => ['SET', `key:${n}`, 'value'])
}

async function avalanche(params: Record<string, number>): Promise<void> {
  const setup = resolveSetup(await loadScenario('avalanche'), { params })
  judge(setup, new Trace((await runOnModel(planOf(setup), { seed: setup.seed })).trace))
}

export const WORKLOADS: Readonly<Record<string, Workload>> = {
  keys: passes(
    (n) => ['SET', `key:${n}`, 'value'],
    (n) => ['GET', `key:${n}`],
    (n) => ['DEL', `key:${n}`],
  ),
  'keys, with SCAN and KEYS': { size: KEYS, run: scan },
  'keys that expire': { size: KEYS, run: expiry },
  'keys under eviction': { size: KEYS, run: eviction },
  'fields of a hash': passes(
    (n) => ['HSET', 'big', `field:${n}`, 'value'],
    (n) => ['HGET', 'big', `field:${n}`],
    (n) => ['HDEL', 'big', `field:${n}`],
  ),
  'items of a list': passes(
    (n) => ['LPUSH', 'big', `item:${n}`],
    () => ['LRANGE', 'big', '0', '9'],
    () => ['RPOP', 'big'],
  ),
  'members of a set': passes(
    (n) => ['SADD', 'big', `member:${n}`],
    (n) => ['SISMEMBER', 'big', `member:${n}`],
    () => ['SPOP', 'big'],
  ),
  'members of a sorted set': passes(
    (n) => ['ZADD', 'big', String(n), `member:${n}`],
    (n) => ['ZRANK', 'big', `member:${n}`],
    (n) => ['ZREM', 'big', `member:${n}`],
  ),
  requests: { size: 2000, run: (requestsPerSecond) => avalanche({ requestsPerSecond, durationMs: 50_000 }) },
  duration: { size: 10_000, run: (durationMs) => avalanche({ requestsPerSecond: 10_000, durationMs }) },
}
