// Each connection's whole stream is compared, so a message that is early, late or extra is a difference.
import { afterAll, expect, test } from 'vitest'
import { Random } from '../random/random.ts'
import { loadLua } from '../redis/lua/load.ts'
import { startServers } from '../redis/testing/servers.ts'
import { parseInfo } from '../resp/info.ts'
import { startRealRedis } from './testing/real-redis.ts'

const SEQUENCES = Number(process.env.TRACKING_SEQUENCES ?? 20)
const lua = await loadLua()
const real = await startRealRedis(['--hz', '500'])
const control = await real.connect()
afterAll(real.stop)

/** A and B speak RESP3 and C RESP2. D listens in RESP2, and E in RESP3. In a step, `$D` is that client's id. */
async function play(server, steps) {
  const clients = new Map()
  const ids = new Map()
  for (const name of 'ABCDE') {
    const client = await server.connect()
    clients.set(name, client)
    ids.set(name, await client.call('CLIENT ID'))
    if (!'CD'.includes(name)) await client.call('HELLO 3')
  }
  await clients.get('D').call('SUBSCRIBE __redis__:invalidate')
  const nameOf = (id) => [...ids].find(([, each]) => each === Number(id))?.[0] ?? id
  const heard = []
  async function drain(name) {
    const client = clients.get(name)
    client.send('PING end')
    for (let reply; !JSON.stringify((reply = await client.read())).includes('"end"');) {
      const text = JSON.stringify(reply).replace(/(?<=redir(?:ect|-broken)",)\d+/, nameOf)
      heard.push(`${name} ${text}`)
    }
  }
  for (const step of steps) {
    heard.push(`> ${step}`)
    const [name, rest] = [step[0], step.slice(3)]
    const client = clients.get(name)
    const withIds = (text) => text.replace(/\$([A-E])/g, (_, other) => ids.get(other))
    if (rest === 'GETREDIR') heard.push(nameOf(await client.call('CLIENT GETREDIR')))
    else if (rest === 'INFO') {
      heard.push(
        [...parseInfo(await client.call('INFO'))].filter(([field]) => field.startsWith('tracking')).join(),
      )
    } else {
      // Redis broadcasts once for all that it reads together, so a transaction goes one command at a time.
      const commands = withIds(rest).split('; ')
      for (const command of commands.slice(0, -1)) heard.push(JSON.stringify(await client.call(command)))
      heard.push(
        JSON.stringify(await client.call(commands.at(-1))).replace(/(?<=redir(?:ect|-broken)",)\d+/, nameOf),
      )
    }
    if (rest.startsWith('CLIENT KILL')) clients.delete(rest.at(-1))
    for (const each of clients.keys()) await drain(each)
  }
  for (const client of clients.values()) client.close()
  return heard
}

async function expectSame(steps) {
  for (const command of ['CLIENT KILL TYPE normal', 'CLIENT KILL TYPE pubsub', 'FLUSHALL'])
    await control.call(command)
  const theirs = await play(real, steps)
  expect(await play(startServers({ lua, config: { hz: '500' } }), steps)).toEqual(theirs)
  return theirs.join('\n')
}

function randomSteps(seed) {
  const random = new Random(seed, 'tracking')
  const pick = (items) => items[random.below(items.length)]
  const key = () => pick(['a1', 'a2', 'b1', 'c'])
  const option = () => pick(['BCAST', 'OPTIN', 'OPTOUT', 'NOLOOP', 'NOLOOP', 'REDIRECT $TARGET'])
  const prefixes = () =>
    Array.from({ length: random.below(4) }, () => ` PREFIX ${pick(['a', 'a1', 'b', 'c'])}`).join('')
  const read = () => pick([`GET ${key()}`, `MGET ${key()} ${key()}`, `TTL ${key()}`, `LLEN ${key()}`])
  const write = () =>
    pick([
      `SET ${key()} 1`,
      `MSET ${key()} 1 ${key()} 2`,
      `DEL ${key()}`,
      `INCR ${key()}`,
      `RENAME ${key()} ${key()}`,
      `EXPIRE ${key()} 99`,
    ])
  const lua = () => pick([`redis.call('get','a1')`, `redis.call('set',KEYS[1],2)`, 'return(7)'])
  const turnOn = () =>
    `CLIENT TRACKING ON${Array.from({ length: random.below(3) }, () => ` ${option()}`).join('')}`
  const makers = [
    read,
    read,
    read,
    write,
    write,
    write,
    turnOn,
    () => `CLIENT TRACKING ON BCAST${prefixes()}${pick(['', ' NOLOOP'])}`,
    () => `CLIENT CACHING ${pick(['YES', 'NO'])}; ${pick([read(), `MULTI; ${read()}; ${read()}; EXEC`])}`,
    () => `MULTI; ${read()}; ${write()}; ${read()}; EXEC`,
    () => `${pick(['EVAL', 'EVAL_RO'])} ${lua()} 2 ${key()} ${key()}`,
    () =>
      pick([
        'CLIENT TRACKINGINFO',
        'GETREDIR',
        'CLIENT TRACKING OFF',
        'FLUSHDB',
        'SELECT 1',
        'SWAPDB 0 1',
        'CLIENT TRACKING ON PREFIX a',
      ]),
  ]
  const steps = Array.from({ length: 25 }, () => `${pick(['A', 'A', 'B', 'C'])}: ${pick(makers)()}`)
  // Each redirects to a client of its own protocol.
  return [
    `A: ${turnOn()}`,
    ...(seed % 2 ? ['C: CLIENT TRACKING ON REDIRECT $D'] : []),
    ...steps,
    'C: INFO',
  ].map((step) => step.replaceAll('TARGET', step[0] === 'C' ? 'D' : 'E'))
}

test('random sequences in every mode bring the same replies and messages', async () => {
  let heard = ''
  for (let seed = 1; seed <= SEQUENCES; seed++) heard += await expectSame(randomSteps(seed))
  for (const sign of ['"invalidate",["a1"', '"message"', '"invalidate",{', 'overlaps'])
    expect(heard).toContain(sign)
})

test.each([
  // The key's whole life is within one step, so the test's own pace cannot move its end to another.
  ['expiry', 'A: CLIENT TRACKING ON|A: MULTI; SET k v PX 80; GET k; EXEC; WAIT 1 150', '["k"]'],
  [
    'expiry, broadcast to the writer',
    'B: CLIENT TRACKING ON BCAST NOLOOP|B: SET k v PX 80; WAIT 1 150',
    '["k"]',
  ],
  [
    'eviction',
    'A: CLIENT TRACKING ON|A: SET k v|A: GET k|C: CONFIG SET maxmemory-policy allkeys-lru maxmemory 1|C: CONFIG SET maxmemory-policy noeviction maxmemory 0',
    '["k"]',
  ],
  [
    'a full table',
    'C: CONFIG SET tracking-table-max-keys 1|C: CLIENT TRACKING ON|C: MGET a b c|C: INFO|C: CONFIG SET tracking-table-max-keys 1000000',
    'tracking_total_keys,1',
  ],
  [
    'a broken redirect',
    'A: CLIENT TRACKING ON REDIRECT $D|A: GET k|C: CLIENT KILL ID $D|C: SET k v|A: CLIENT TRACKINGINFO',
    'broken_redirect',
  ],
  ['RESET', 'C: CLIENT TRACKING ON BCAST PREFIX p|C: RESET|C: CLIENT TRACKINGINFO|C: INFO', '"off"'],
])('%s', async (_, steps, sign) => {
  expect(await expectSame(steps.split('|'))).toContain(sign)
})
