import { beforeEach, expect, test, vi } from 'vitest'
import { singleNode } from '../scenario/topology.ts'
import { digestOf } from '../trace/digest.ts'

const started = vi.hoisted(() => vi.fn<() => void>())
vi.mock('../redis/lua/load.ts', async (original) => {
  const { loadLua } = await original()
  return { loadLua: () => (started(), loadLua()) }
})

let runOnModel
beforeEach(async () => {
  started.mockClear()
  vi.resetModules()
  ;({ runOnModel } = await import('./run.ts'))
})

const sending = (...commands) => ({
  topology: singleNode(),
  clients: { A: ({ redis }) => redis.pipeline(commands) },
  limitMs: 1000,
})
const EVAL = ['EVAL', 'return 1', 0]

test.each([
  [
    0,
    [
      ['GET', 'eval'],
      ['XLEN', 'stream'],
    ],
  ],
  [1, [EVAL]],
  [1, [['SCRIPT', 'LOAD', 'return 1']]],
  [1, [['MULTI'], EVAL, ['EXEC']]],
])('two runs load Lua %i times for %j', async (times, commands) => {
  for (const seed of [1, 2]) await runOnModel(sending(...commands), { seed })
  expect(started).toHaveBeenCalledTimes(times)
})

test('a run that starts again for Lua is the run that had it all along', async () => {
  const members = Array.from({ length: 100 }, (_, index) => `m${index}`)
  const plan = sending(['SADD', 'set', ...members], ['SPOP', 'set'], EVAL)
  const options = { seed: 1, keepsExchanges: true, follows: { pops: [['m42']], longDoubleBits: 64 } }
  const restarted = await runOnModel(plan, options)
  expect(restarted.exchanges.map(({ reply }) => reply)).toEqual([100, 'm42', 1])
  expect(digestOf(restarted.trace)).toBe(digestOf((await runOnModel(plan, options)).trace))
})

test.each([
  [[['XADD', 'stream', '*', 'field', 'value']]],
  [[['EVAL', "return redis.pcall('pfadd', 'visitors', 'ann')", 0]]],
  [[['MULTI'], ['GEOADD', 'places', 13, 38, 'here'], ['EXEC']]],
  [[['CLUSTER', 'INFO']]],
  [[['COMMAND', 'COUNT']]],
])(
  'a run that meets %j is the same in a browser, which starts without the rare commands',
  async (commands) => {
    const inNode = await runOnModel(sending(...commands), { seed: 1 })
    vi.resetModules()
    vi.doMock('#rare-families', () => import('../redis/commands/rare-families.browser.ts'))
    const table = await import('../redis/commands/table.ts')
    vi.doUnmock('#rare-families')
    expect(table.allCommands).toThrow(table.CommandsNotLoaded)
    const inBrowser = await (await import('./run.ts')).runOnModel(sending(...commands), { seed: 1 })
    expect(digestOf(inBrowser.trace)).toBe(digestOf(inNode.trace))
  },
)
