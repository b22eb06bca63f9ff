import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatFault } from '../../../faults/notation.ts'
import { planOf } from '../../../scenario/setup.ts'
import { faultSchedule } from '../../../scenario/testing/fault-schedule.ts'
import { loadScenario } from '../../index.ts'
import { ENDINGS } from '../../testing/endings.ts'
import { play, SEED_COUNT } from '../../testing/play.ts'

// The narrator reads replies and faults. These claims read what the model's servers really held.

const changesOn = (trace, node) =>
  trace.all('key', node).filter(({ detail }) => detail.key === 'lock' || detail.flushed)

/** A string names its owner, a hash has it as a field, and a deadline is its writer's. */
function ownerIn(trace, { detail: { value } }) {
  if (value.type === 'hash') return value.fields[0]?.[0]
  if (!/^\d/.test(value.head)) return value.head.split(':')[0]
  return trace.all('command').find((ask) => /SET/.test(ask.command) && ask.value === value.head).lane
}

/** The key as the node last wrote it before this event, and whether it has restarted since. */
function keyBefore(trace, node, id) {
  const change = changesOn(trace, node).findLast((each) => each.id < id)
  if (!change?.detail.value) return {}
  const isWiped = trace
    .all('fault', node)
    .some((fault) => fault.detail.kind === 'restart' && change.id < fault.id && fault.id < id)
  return { owner: ownerIn(trace, change), expiresAtUs: change.detail.expiresAtUs ?? Infinity, isWiped }
}

const isIn = (trace, lane, kinds, atUs) =>
  trace
    .all('fault', lane)
    .some(
      (fault) =>
        kinds.includes(fault.detail.kind) &&
        fault.atUs <= atUs &&
        (atUs < fault.endUs || fault.fate === 'open'),
    )
const isFrozen = (trace, lane, atUs) => isIn(trace, lane, ['pause'], atUs)
const isDown = (trace, lane, atUs) => isIn(trace, lane, ['crash', 'power-cut'], atUs)
const isHolding = (trace, lane, atUs) =>
  trace.all('span', lane).some((hold) => hold.atUs <= atUs && (atUs < hold.endUs || hold.fate === 'open'))

/** The removals of a client's key, each with the key as it was. */
const removalsOf = (trace, client, how) =>
  trace
    .all('key')
    .filter(({ detail }) => detail.key === 'lock' && detail.removed === how)
    .filter(({ id, lane }) => keyBefore(trace, lane, id).owner === client)

/** A node's next message answers the command that deleted the key. */
const deletionsBy = (trace, client) =>
  trace
    .all('key')
    .filter(({ detail }) => detail.key === 'lock' && detail.removed === 'deleted')
    .filter(
      ({ id, lane }) =>
        trace.all('command', lane).find((reply) => reply.id > id && reply.reply !== 'push')?.peer === client,
    )

/** What a node's clock shows. */
const clockAt = (trace, node, atUs) =>
  atUs +
  1000 *
    (trace.all('fault', node).findLast((step) => step.detail.kind === 'skew' && step.atUs <= atUs)?.detail
      .offsetMs ?? 0)

/** The key had this deadline, and the node that set it did not lose it sooner by a command or an eviction. */
function runsOut(trace, { atUs, events: [id], values: { client, node } }) {
  const { lane } = trace.event(id)
  const { owner, expiresAtUs } = keyBefore(trace, lane, id)
  const next = changesOn(trace, lane).find(
    (change) => change.id > id && change.detail.key && change.atUs < atUs - 6000,
  )
  const isOnlyMaster = trace.ids('sentinel').length === 0
  return (
    owner === client &&
    Math.abs(expiresAtUs - clockAt(trace, node, atUs)) < 6000 &&
    !(isOnlyMaster && next && next.detail.expiresAtUs !== expiresAtUs)
  )
}

function lacksKey(trace, { atUs, events: [id], values: { client, node } }) {
  const wrote =
    trace.event(id).kind === 'command' ? changesOn(trace, node).findLast((each) => each.id < id) : { id }
  const { owner, isWiped, expiresAtUs } = keyBefore(trace, node, wrote.id)
  return owner !== client || isWiped || expiresAtUs < clockAt(trace, node, atUs)
}

const leaderStates = (trace, untilUs) =>
  trace.all('member').filter(({ atUs, detail }) => atUs <= untilUs && detail.role === 'leader')

const takes = (trace, { atUs, values: { client, nodes } }) =>
  isHolding(trace, client, atUs) &&
  nodes
    .split(', ')
    .every((node) =>
      node.startsWith('zk')
        ? trace.all('member', node).some((state) => state.atUs <= atUs && state.detail.holder === client)
        : changesOn(trace, node).some(
            (set) => set.atUs <= atUs && set.detail.value && ownerIn(trace, set) === client,
          ),
    )

const wasNeverAnswered = (trace, { events: [id] }) =>
  trace.all('command').every(({ cause, reply }) => cause !== id || reply === 'error')

const evicts = (trace, { atUs, values: { client } }) =>
  removalsOf(trace, client, 'evicted').some((removal) => removal.atUs === atUs)

const CLAIMS = {
  takes,
  'takes-majority': (trace, beat) => takes(trace, beat) && beat.values.granted >= 3,
  jumped: (trace, { atUs, events: [id], values: { client, node } }) => {
    const { owner, expiresAtUs } = keyBefore(trace, node, id)
    return (
      owner === client &&
      clockAt(trace, node, atUs - 1) < expiresAtUs + 6000 &&
      expiresAtUs <= clockAt(trace, node, atUs)
    )
  },
  'takes-committed': takes,
  'takes-confirmed': (trace, beat) =>
    takes(trace, beat) &&
    new Set(
      trace.all('key').flatMap(({ lane, atUs, detail }) => (atUs <= beat.atUs && detail.value ? lane : [])),
    ).size > 1,
  'takes-in-turn': (trace, beat) =>
    takes(trace, beat) &&
    !isHolding(trace, beat.values.other, beat.atUs) &&
    (trace.ids('member').length > 0
      ? trace
          .all('command', beat.values.other)
          .some(({ command, atUs }) => command === 'RELEASE' && atUs < beat.atUs)
      : deletionsBy(trace, beat.values.other).some(({ atUs }) => atUs <= beat.atUs)),
  'takes-over': (trace, beat) => takes(trace, beat) && isDown(trace, beat.values.other, beat.atUs),
  'takes-too': (trace, beat) =>
    takes(trace, beat) &&
    isHolding(trace, beat.values.other, beat.atUs) &&
    !isFrozen(trace, beat.values.other, beat.atUs),
  'takes-from-frozen': (trace, beat) =>
    takes(trace, beat) &&
    isHolding(trace, beat.values.other, beat.atUs) &&
    isFrozen(trace, beat.values.other, beat.atUs),
  'granted-unheard': (trace, { events }) => trace.event(events.at(-1)).fate === 'lost',
  'kept-out': (trace, { atUs, values: { client } }) =>
    !isHolding(trace, client, atUs) && trace.all('command', client).some((ask) => ask.atUs >= atUs),
  finishes: (trace, { atUs, values: { client, heldMs } }) =>
    trace.all('span', client).some((hold) => hold.endUs === atUs && (atUs - hold.atUs) / 1000 === heldMs),
  'release-to-dead': (trace, beat) =>
    wasNeverAnswered(trace, beat) && isDown(trace, beat.values.node, beat.atUs),
  'release-lost': wasNeverAnswered,
  'release-counted': (trace, { events, values: { client, node } }) =>
    keyBefore(trace, node, events.at(-1)).owner === client,
  'release-uncopied': (trace, { atUs, values: { client, node } }) =>
    removalsOf(trace, client, 'deleted').some((removal) => removal.lane === node && removal.atUs <= atUs) &&
    trace
      .logs('+promoted-slave')
      .some(({ id, detail }) => keyBefore(trace, detail.about, id).owner === client),
  lapses: (trace, beat) => runsOut(trace, beat) && isHolding(trace, beat.values.client, beat.atUs),
  'lapses-frozen': (trace, beat) => runsOut(trace, beat) && isFrozen(trace, beat.values.client, beat.atUs),
  expired: runsOut,
  'session-expired': (trace, { atUs, values: { client, node } }) =>
    trace.latest('member', node, atUs).detail.holder !== client &&
    leaderStates(trace, atUs).some(({ detail }) => detail.holder === client),
  deleted: (trace, { atUs, events: [id], values: { client, by } }) =>
    by !== client &&
    trace.event(id).peer === by &&
    removalsOf(trace, client, 'deleted').some((removal) => Math.abs(removal.atUs - atUs) < 100),
  // A loser's GETSET may have moved the deadline, so the key need not be as its owner wrote it.
  replaced(trace, { events: [id], values: { client, by, node } }) {
    const sets = changesOn(trace, node).filter((change) => change.id < id)
    const since = sets.slice(sets.findLastIndex(({ detail }) => !detail.value) + 1)
    return (
      trace.event(id).peer === by &&
      since.at(-2).detail.value.head === trace.event(id).value &&
      since.slice(0, -1).some((set) => ownerIn(trace, set) === client)
    )
  },
  'evicted.allkeys-lru': evicts,
  'evicted.volatile-ttl': evicts,
  forgotten(trace, { atUs, events: [id], values: { client, node } }) {
    const { owner, expiresAtUs } = keyBefore(trace, node, id)
    const isReloaded = changesOn(trace, node).some((change) => change.atUs === atUs && change.detail.value)
    return owner === client && expiresAtUs > atUs - 1000 && !isReloaded
  },
  failover: lacksKey,
  gone: lacksKey,
}

function falseBeatsOf({ trace, story, setup: { variant, params, faults } }) {
  return story
    .filter((beat) => beat.key.startsWith('lock.') && !CLAIMS[beat.key.slice(5)](trace, beat))
    .map(({ key, atUs }) =>
      [key, atUs, variant, JSON.stringify(params), ...faults.map(formatFault)].join(' '),
    )
}

test.each(Object.keys(ENDINGS).filter((id) => /^(red)?lock-|clock-jump/.test(id)))(
  'what is told of a lock in %s is what its servers held, at random parameters and faults',
  { timeout: 0 },
  async (id) => {
    const { params: specs, variants } = await loadScenario(id)
    const near = ({ min, max, default: usual }) =>
      fc.oneof(fc.constant(usual), fc.integer({ min, max: Math.min(max, 2 * usual) }))
    const anyParams = fc.record(
      Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, near(spec)])),
    )
    const names = Object.keys(variants)
    const untrue = []
    for (const [seed, params] of fc
      .sample(fc.noBias(anyParams), { seed: 1, numRuns: SEED_COUNT / 2 })
      .entries()) {
      const variant = names[seed % names.length]
      const plain = await play(id, variant, params, seed)
      const schedule = fc.noBias(faultSchedule(planOf(plain.setup), plain.trace.data.endUs / 1000))
      const [faults] = fc.sample(schedule, { seed, numRuns: 1 })
      untrue.push(...falseBeatsOf(plain), ...falseBeatsOf(await play(id, variant, params, seed, faults)))
    }
    expect(untrue).toEqual([])
  },
)
