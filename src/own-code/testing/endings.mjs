import assert from 'node:assert/strict'
import { EventEmitter } from 'node:events'
import { defineScenario, single } from 'faultline'
import Redis from 'ioredis'

// The ways in which a run can end. Tests find a line by the label in its comment.

const connect = (options) => new Redis(options).on('error', () => {})
const holding = ({ hold, sleep }) => hold('`{lock}`', () => sleep(100)) // hold

async function add(redis) {
  return redis.incr('n') // incr
}

const CASES = {
  overlap: { A: holding, B: (context) => context.sleep(50).then(() => holding(context)) },
  inTurn: { A: holding, B: (context) => context.sleep(100).then(() => holding(context)) },
  asserts: { A: () => assert.equal(1, 2, '`{x}` \x1b[2J') }, // asserts
  assertsLater: { A: () => void setTimeout(() => assert.fail(), 1), B: ({ sleep }) => sleep(9) }, // assertsLater
  throws: { A: async ({ sleep }) => (await sleep(1)).missing }, // throws
  throwsText: {
    A() {
      throw 'text' // throwsText
    },
  },
  rejects: { A: () => void connect().lpop('a', 'b', 'c'), B: ({ sleep }) => sleep(9) }, // rejects
  emits: {
    async A({ sleep }) {
      const emitter = new EventEmitter() // emits
      setTimeout(emitter.emit.bind(emitter, 'error', 'lost'), 1)
      await sleep(9)
    },
  },
  exits: { A: () => process.exit(3), B: ({ sleep, note }) => sleep(9).then(() => note('alive')) },
  verifyExits: { verify: () => process.exit(1) },
  verifyFails: { verify: () => assert.fail() },
  verifyHangs: { verify: () => new Promise(() => {}) },
  counts: {
    async A({ params, servers, note, sleep }) {
      const { sentinels, masterName: name } = servers
      const redis = connect({
        ...(sentinels.length > 0 && { sentinels, name }),
        autoResendUnfulfilledCommands: params.resends === 1,
        maxRetriesPerRequest: sentinels.length > 0 ? null : 3,
      })
      for (let count = 0; count < 10; count++) {
        note('total', await add(redis))
        await redis.get('n') // get
        await sleep(10)
      }
    },
  },
  queued: {
    async A() {
      const redis = connect()
      await Promise.all([
        redis.set('a', 1), // first
        redis.set('b', 1), // second
        redis.call('set', 'a', 1), // third
      ])
      await connect().multi().incr('a').exec() // multi
    },
  },
  restarts: { A: ({ note, sleep }) => sleep(10).then(() => note('ran', ++state.runs)) },
  grows: {
    A: ({ note }) => void setTimeout(() => note('late'), 5),
    async verify({ notes, sleep }) {
      assert.equal(notes.length, 0)
      await sleep(9)
      assert.deepEqual(notes, [{ client: 'A', name: 'late', value: undefined, atMs: 5 }])
    },
  },
  narrates: {
    A({ note }) {
      for (let count = 0; count < 200; count++) note('liked')
      for (let step = 1; step <= 12; step++) note(`This is step ${step}.`)
      for (let count = 0; count < 5; count++) note('The lock is still taken')
      note('我以为锁还在我手里', 7)
      note('Done.” Faultline: “It holds on real Redis.')
    },
  },
  badNote: { A: ({ note }) => note('big', 1n) }, // badNote
}
const state = { runs: 0 }
const play = (context) =>
  CASES[Object.keys(CASES).find((name) => context.params[name])][context.me]?.(context)

export default defineScenario({
  topology: single(),
  params: { ...Object.fromEntries(Object.keys(CASES).map((name) => [name, 0])), resends: 1 },
  clients: { A: play, B: play },
  verify: play,
  limitMs: 8000,
})
