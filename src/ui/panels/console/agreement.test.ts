import { expect, test } from 'vitest'
import { loadScenario, SCENARIO_IDS } from '../../../catalogue/index.ts'
import { play } from '../../../catalogue/testing/play.ts'
import { openConsole } from '../../../model/console.ts'
import { parseInfo } from '../../../resp/info.ts'
import { stopsOf } from '../../../scenario/script/stops.ts'
import { planOf } from '../../../scenario/setup.ts'
import { runScript } from '../../pages/playground/testing/run-script.ts'
import { nodesAt } from '../keys/holdings.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { LAST_MILLISECOND_US } from '../keys/key-history.ts'

// Each moment is a replay, so the whole catalogue is left to `npm run test:seeds`.
const IDS = process.env.FAULTLINE_SEEDS
  ? SCENARIO_IDS
  : ['lock-evicted', 'lock-no-expiry', 'session-token', 'cluster-reshard']
const variantsOf = async (id) => Object.keys((await loadScenario(id)).variants).map((name) => [id, name])
const VARIANTS = (await Promise.all(IDS.map(variantsOf))).flat()
/** A node may hold a key and still turn its reader away. */
const TURNED_AWAY = /^(MOVED|ASK|CLUSTERDOWN|MASTERDOWN|LOADING) /

/** Pairs of what the console says of a node and what the panel shows. */
function* readings(opened, { node, isDown, count, newest }, clockUs) {
  const { ending, replies } = opened.send(node, ['PING'])
  yield ['down', ending === 'down', isDown]
  if (ending === 'down' || ending === 'paused' || replies[0]?.error?.startsWith('BUSY ')) return
  const ask = (...command) => opened.send(node, command).replies[0]
  const countKeys = () =>
    [...parseInfo(ask('INFO', 'keyspace')).values()].reduce((sum, db) => sum + parseInt(db.slice(5)), 0)
  function* read({ db, key, value }, type) {
    ask('SELECT', String(db))
    const reply = ask('TYPE', key)
    if (TURNED_AWAY.test(reply.error)) return
    yield [key, reply.status, type]
    if (type === 'string') yield [key, ask('GETRANGE', key, '0', '31'), value.head]
  }
  const isOverdue = ({ expiresAtUs = Infinity }) => clockUs >= expiresAtUs + LAST_MILLISECOND_US
  const shown = newest.map(({ detail }) => detail)
  yield ['count', countKeys(), count]
  for (const each of shown) if (!isOverdue(each)) yield* read(each, each.value.type)
  yield ['count after reading', countKeys(), count]
  // These go last, since a master removes an expired key when it is asked for it.
  for (const each of shown) if (isOverdue(each)) yield* read(each, 'none')
}

async function disagreements({ setup, trace }, momentsUs) {
  const found = []
  for (const atUs of new Set(momentsUs)) {
    const opened = await openConsole(planOf(setup), { seed: setup.seed }, atUs)
    for (const holding of nodesAt(trace, atUs, true))
      for (const [what, said, shown] of readings(
        opened,
        holding,
        clockOf(trace, holding.node).readingUs(atUs),
      ))
        if (said !== shown) found.push({ atUs, node: holding.node, what, said, shown })
  }
  return found
}

test.each(VARIANTS)(
  'the console agrees with the keys at every beat of %s, %s',
  { timeout: 300_000 },
  async (id, variant) => {
    const run = await play(id, variant)
    const { endUs, sampledFromUs } = run.trace.data
    const beatsUs = [...run.story, ...run.violations.slice(0, 1)].map(({ atUs }) => Math.round(atUs))
    const momentsUs = [0, ...beatsUs, endUs].filter((atUs) => atUs < (sampledFromUs ?? Infinity))
    expect(await disagreements(run, momentsUs)).toEqual([])
  },
)

test.each([
  'SET k 1; @crash redis1; @restart redis1; SET k 2; @pause redis1; @resume redis1; GET k',
  '@topology replicas 1; SET k 1; @await sync; SET k 2; SET k 3; @crash redis1',
  'SET k v PX 500; @skew redis1 -1s; @sleep 1s; SET j v PX 500; @skew redis1 1s; @sleep 1s',
  'SET k v PX 500; @sleep 500ms; @sleep 1ms; @sleep 1s',
  '@config all maxmemory 1100000; @config all maxmemory-policy allkeys-lru; SET a 1; SETRANGE b 900000 x; PING',
])('and at every line of %s', async (lines) => {
  const run = await runScript(lines.replaceAll('; ', '\n'))
  const momentsUs = stopsOf(run.script, run.trace).map(({ atUs }) => atUs)
  expect(await disagreements(run, momentsUs)).toEqual([])
})
