import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { startDifferential } from './testing/differential.ts'
import { FAMILIES, randomCommand } from './testing/families/index.ts'
import { NoReplyError } from '../redis/testing/servers.ts'
import { KEYS, mangled, usually } from './testing/words.ts'
import { REDIS_FLAGS } from '../redis/commands/spec.ts'
import { allCommands, FAMILIES as TABLE } from '../redis/commands/table.ts'

/** At least this many random commands are sent in all. */
const COMMAND_COUNT = Number(process.env.FAULTLINE_COMMANDS ?? 60_000)
const SEED = Number(process.env.FAULTLINE_SEED ?? 1)
const LENGTH = 40
const LONG_CASE_STEPS = 200
const PROTOCOLS = [2, 3]

const withRandom = FAMILIES.filter(({ random }) => random)
const small = Object.assign({}, ...FAMILIES.map(({ config }) => config))
const pairs = {
  'default settings': await startDifferential(),
  'small limits': await startDifferential(small),
}
const usual = pairs['default settings']
afterAll(() => Promise.all(Object.values(pairs).map(({ stop }) => stop())))

// Half of the commands go to the families one by one, and half to all of them mixed.
const runsOfMixed = Math.ceil(COMMAND_COUNT / LENGTH / 4)
const runsOfFamily = Math.ceil(runsOfMixed / withRandom.length)

async function compareRandom({ compareSteps }, command, families, numRuns) {
  const inspection = families.flatMap(({ inspect }) => (inspect ? KEYS.flatMap(inspect) : []))
  // Sequences take the protocols in turn.
  let sequences = 0
  let protocol
  const agrees = fc.asyncProperty(
    fc.array(command, { minLength: LENGTH, maxLength: LENGTH }),
    async (commands) => {
      protocol = PROTOCOLS[sequences++ % PROTOCOLS.length]
      const difference = await compareSteps([...commands, ['DISCARD'], ...inspection], protocol)
      if (difference) throw new Error(difference)
    },
  )
  // A failing sequence is shortened by dropping commands, which is far quicker than shrinking each of their words.
  const { counterexample, errorInstance } = await fc.check(agrees, {
    seed: SEED,
    numRuns,
    endOnFailure: true,
  })
  if (!counterexample) return undefined
  let steps = [...counterexample[0], ['DISCARD'], ...inspection]
  let difference = errorInstance.stack
  // Each try at shortening would wait out the deadline again.
  const isStuck = errorInstance instanceof NoReplyError
  for (let at = steps.length - 1; at >= 0 && !isStuck; at--) {
    const found = await compareSteps(steps.toSpliced(at, 1), protocol).catch((error) => error.stack)
    if (found) [steps, difference] = [steps.toSpliced(at, 1), found]
  }
  return `FAULTLINE_SEED=${SEED}, in RESP${protocol}\n${steps.map((step) => JSON.stringify(step)).join('\n')}\n${difference}`
}

describe.each(FAMILIES)('family $name', (family) => {
  const { random, cases = {} } = family
  test.for(random ? Object.keys(pairs) : [])('random commands, with %s', { timeout: 0 }, async (name) => {
    expect(await compareRandom(pairs[name], mangled(random), [family], runsOfFamily)).toBeUndefined()
  })
  test.for(Object.entries(cases))('%s', async ([, steps]) => {
    // A long case is about data, not types, and one that begins with HELLO picks its own protocol.
    const runsOnce = steps.length > LONG_CASE_STEPS || /^HELLO[ ,][23]/.test(steps[0])
    for (const protocol of runsOnce ? [2] : PROTOCOLS)
      expect(await usual.compareSteps(steps, protocol), `RESP${protocol}`).toBeUndefined()
  })
})

test.each(Object.keys(TABLE))('family %s is declared as Redis declares it', async (name) => {
  for (const spec of TABLE[name]) {
    const [[, arity, flags, first, last, step]] = await usual.control.call(['COMMAND', 'INFO', spec.name])
    const { keys } = spec
    expect([
      spec.name,
      spec.arity,
      [...REDIS_FLAGS.filter((flag) => spec.flags.includes(flag)), ...(keys?.find ? ['movablekeys'] : [])],
      keys?.first ? [keys.first, keys.last, keys.step ?? 1] : [0, 0, 0],
    ]).toEqual([spec.name, arity, flags.map(({ status }) => status), [first, last, step]])
  }
})

describe('all families', () => {
  // A sequence leans on two families, so that it builds up values before other types collide with them.
  const leaning = fc
    .tuple(fc.constantFrom(...withRandom), fc.constantFrom(...withRandom))
    .map(([one, other]) => usually(mangled(fc.oneof(one.random, other.random)), randomCommand))

  test.for(Object.keys(pairs))('random commands, with %s', { timeout: 0 }, async (name) => {
    const mixes = [randomCommand, ...fc.sample(leaning, { seed: SEED, numRuns: 24 })]
    for (const mix of mixes) {
      expect(
        await compareRandom(pairs[name], mix, FAMILIES, Math.ceil(runsOfMixed / mixes.length)),
      ).toBeUndefined()
    }
  })

  test('every command in the table has had a real answer compared', () => {
    // These turn a connection into a replication link, so `replication.real.test.ts` compares them.
    // QUIT ends its connection, so `server/clients.real.test.ts` compares it.
    // What forks or ends the server is compared in `persistence.real.test.ts`.
    const elsewhere = ['bgsave', 'bgrewriteaof', 'shutdown', 'quit', 'psync']
    // These only ever fail on this server, which has no config file, no cluster, no busy script, and DEBUG turned off.
    const refused =
      /^(?:config\|rewrite|script\|kill|cluster\|.*|(?:restore-)?asking|migrate|readonly|readwrite|debug)$/
    const names = allCommands()
      .map(({ name }) => name)
      .filter((name) => !refused.test(name))
    expect(names.filter((name) => !usual.covered.has(name) && !elsewhere.includes(name))).toEqual([])
  })
})
