import assert from 'node:assert/strict'

// A file here gives its clients and `verify`. The test picks the topology, and the code tells it from `servers`.

export const ROUNDS = 12
/** So that the work spans a failover. */
export const GAP_MS = 400

export const ignore = () => {}

export function kindOf({ nodes, sentinels }) {
  if (sentinels.length > 0) return 'sentinel'
  return { 5: 'independent', 6: 'cluster' }[nodes.length] ?? 'single'
}

/** An ioredis client by its default options. */
export function ioredisFor(Redis, servers, options = {}) {
  const clients = {
    single: () => new Redis({ ...servers.master, ...options }),
    sentinel: () => new Redis({ sentinels: servers.sentinels, name: servers.masterName, ...options }),
    cluster: () => new Redis.Cluster(servers.nodes, { redisOptions: options }),
  }
  return clients[kindOf(servers)]().on('error', ignore)
}

/** A node-redis client by its default options. */
export function nodeRedisFor(library, servers) {
  const clients = {
    single: () => library.createClient({ socket: servers.master }),
    sentinel: () =>
      library.createSentinel({ name: servers.masterName, sentinelRootNodes: servers.sentinels }),
    cluster: () => library.createCluster({ rootNodes: servers.nodes.map((socket) => ({ socket })) }),
  }
  return clients[kindOf(servers)]().on('error', ignore)
}

/** Does the work in every round, as a service does: a call that fails is noted, and tried again. */
export async function inRounds({ sleep, note }, work) {
  for (let round = 0; round < ROUNDS;) {
    try {
      await work(round)
      note('done', round++)
    } catch (error) {
      if (error instanceof assert.AssertionError) throw error
      note('failed', String(error))
    }
    await sleep(GAP_MS)
  }
}

export function valuesOf(notes, name) {
  return notes.filter((note) => note.name === name).map(({ value }) => value)
}
