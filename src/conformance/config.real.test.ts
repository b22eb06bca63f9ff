import { afterAll, expect, test } from 'vitest'
import { isError } from '../resp/reply.ts'
import { isNotModelled } from '../redis/errors.ts'
import { startRealRedis } from './testing/real-redis.ts'
import { startServers } from '../redis/testing/servers.ts'
import { SETTINGS } from '../redis/config/config.ts'

const server = await startRealRedis()
const real = await server.connect()
afterAll(server.stop)

// On a real server these open sockets, start processes, set up signals, or depend on its build and its limits.
const ACTS_ON_PROCESS =
  /^(?:bind.*|port|tls-.*|appendonly|activedefrag|maxclients|oom-score-adj|watchdog-period)$/
const VALUES = [
  ...`0 1 -1 -3 007 +1 100 101 501 65536 2147483648 9223372036854775807 18446744073709551615 1.5 2MB 3k kb 1tb 5%
    101% yes NO always allkeys-LFU warning swapdb KEA Eg$ AnmK nxE g$lshzxetd force`.split(/\s+/),
  ...',900 1,0 1,1 2 3,1 2 3000,50.50 100,now save,save nosave,a b'.split(','),
  ...'replica 1mb 2k 3,master 0 0 0,normal 0 x 0,{title} {port},{x}'.split(','),
]

test.each([...SETTINGS.keys()].filter((name) => !ACTS_ON_PROCESS.test(name)))('%s', async (name) => {
  const model = startServers({ config: { save: '', 'repl-diskless-sync-delay': '5' } }).connect()
  const get = ['CONFIG', 'GET', name]
  const [, before] = await real.call(get)
  for (const value of VALUES) {
    const set = ['CONFIG', 'SET', name, value]
    const reply = model.call(set)
    if (isError(reply) && isNotModelled(reply)) continue
    expect([value, reply]).toEqual([value, await real.call(set)])
    if (isError(reply)) continue
    expect([value, model.call(get)]).toEqual([value, await real.call(get)])
  }
  await real.call(['CONFIG', 'SET', name, before])
})

test('the model knows the settings that Redis has, and no others', async () => {
  const namesIn = (pairs) => pairs.filter((_, at) => at % 2 === 0).sort()
  const shown = [...SETTINGS].filter(([, { isHidden }]) => !isHidden).map(([name]) => name)
  expect(shown.sort()).toEqual(namesIn(await real.call(['CONFIG', 'GET', '*'])))
})
