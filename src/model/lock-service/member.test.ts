import { expect, test } from 'vitest'
import type { Fault } from '../../faults/fault.ts'
import { Random } from '../../random/random.ts'
import { isOk, OK, type Reply } from '../../resp/reply.ts'
import { Network } from '../../sim/network.ts'
import { gistOfWords } from '../../trace/gist.ts'
import { Trace } from '../../trace/trace.ts'
import { startMember } from './member.ts'

const MEMBERS = ['zk1', 'zk2', 'zk3']
const NOT_LEADER = { error: expect.stringMatching(/^NOTLEADER/) }

function startService(seed = 1) {
  const lanes = [
    ...MEMBERS.map((name) => ({ name, kind: 'member' as const })),
    { name: 'app', kind: 'client' as const },
  ]
  const network = new Network({ seed, lanes, warmUpUs: 3_000_000 })
  const { scheduler } = network
  for (const name of MEMBERS) network.add(name, (host) => startMember(host, { peers: MEMBERS })).start()
  const app = network.add('app')
  app.start()
  scheduler.runUntil(0)

  const wait = (ms: number) => scheduler.runUntil(scheduler.nowUs + ms * 1000)
  const send = (member: string, lines: string[], onReply: (reply: Reply) => void) => {
    const socket = app.connect(member, { onMessage: (reply) => onReply(reply as Reply), onClose() {} })
    for (const line of lines) socket.send(line.split(' '), 'command', gistOfWords(line))
  }
  /** The list goes on filling if replies come later. */
  const ask = (member: string, ...lines: string[]) => {
    const replies: Reply[] = []
    send(member, lines, (reply) => replies.push(reply))
    wait(10)
    return replies
  }
  const trace = () => new Trace(network.recorder.finish())
  const leader = () => trace().logs('+elected-leader').at(-1)!.detail.about!
  return { network, scheduler, wait, send, ask, trace, leader }
}

test('the first member leads from the start, and answers in the order of the requests', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { ask } = startService(seed)
    expect(ask('zk2', 'ACQUIRE lock A 1000')).toEqual([NOT_LEADER])
    expect(
      ask('zk1', 'ACQUIRE lock A 1000', 'ACQUIRE lock A 1000', 'ACQUIRE lock B 1000', 'ACQUIRE lock'),
    ).toEqual([OK, OK, null, { error: expect.stringMatching(/^ERR expected/) }])
    expect(ask('zk1', 'RELEASE lock B', 'RELEASE lock A', 'ACQUIRE lock B 1000')).toEqual([0, 1, OK])
  }
})

test('a session lives while it is heard from, and loses its lock when it falls silent', () => {
  const { ask, wait, trace } = startService()
  ask('zk1', 'ACQUIRE lock A 1000')
  for (let round = 0; round < 5; round++) {
    wait(900)
    expect(ask('zk1', 'KEEPALIVE A')).toEqual([OK])
  }
  wait(1100)
  expect(ask('zk1', 'KEEPALIVE A', 'ACQUIRE lock B 1000')).toEqual([
    { error: expect.stringMatching(/^EXPIRED/) },
    OK,
  ])
  expect(trace().logs('+session-expired')).toMatchObject([{ lane: 'zk1', detail: { about: 'A' } }])
})

test('a granted lock outlives the leader, and its timeout starts afresh', () => {
  const { network, ask, wait, leader, trace } = startService()
  expect(ask('zk1', 'ACQUIRE lock A 3000')).toEqual([OK])
  network.inject({ kind: 'crash', target: 'zk1' })
  wait(3500)
  expect(ask(leader(), 'ACQUIRE lock B 9000')).toEqual([null])
  wait(3000)
  const [elected, expired] = trace().all('log')
  expect(expired!.atUs - elected!.atUs).toBeGreaterThan(3_000_000)
  expect(ask(leader(), 'ACQUIRE lock B 9000')).toEqual([OK])
})

test('a granted lock outlives a restart of every member', () => {
  const { network, ask, wait, leader } = startService()
  ask('zk1', 'ACQUIRE lock A 60000')
  for (const kind of ['crash', 'restart'] as const)
    for (const target of MEMBERS) network.inject({ kind, target })
  wait(5000)
  expect(ask(leader(), 'ACQUIRE lock B 1000', 'KEEPALIVE A')).toEqual([null, OK])
})

test('a grant waits for a lagging majority', () => {
  const { network, ask, wait } = startService()
  for (const to of ['zk2', 'zk3']) network.inject({ kind: 'lag', from: 'zk1', to, delayMs: 500 })
  const replies = ask('zk1', 'ACQUIRE lock A 3000')
  wait(480)
  expect(replies).toEqual([])
  wait(20)
  expect(replies).toEqual([OK])
})

test.each<[string, Fault[]]>([
  ['cut off', [{ kind: 'partition', nodes: ['zk1'] }]],
  ['left alone', ['zk2', 'zk3'].map((target) => ({ kind: 'crash', target }))],
  ['lagging by a minute', ['zk2', 'zk3'].map((to) => ({ kind: 'lag', from: 'zk1', to, delayMs: 60_000 }))],
])('a leader that is %s grants nothing and renews nothing', (_, faults) => {
  const { network, ask, wait } = startService()
  ask('zk1', 'ACQUIRE other A 3000')
  for (const fault of faults) network.inject(fault)
  const replies = ask('zk1', 'ACQUIRE lock A 3000', 'KEEPALIVE A')
  wait(90_000)
  expect(replies).toEqual([NOT_LEADER, NOT_LEADER])
})

function scheduleFaults(
  { network, scheduler }: ReturnType<typeof startService>,
  random: Random,
  untilUs: number,
) {
  for (let atUs = 0; atUs < untilUs; atUs += random.below(2_000_000)) {
    scheduler.at(atUs, () => {
      const [target, to] = [MEMBERS[random.below(3)]!, MEMBERS[random.below(3)]!]
      const { state } = network.host(target)
      const choices: Fault[] = [
        { kind: 'crash', target },
        { kind: 'pause', target },
        { kind: 'partition', nodes: [target] },
        { kind: 'lag', from: target, to, delayMs: random.below(3000) },
        { kind: 'heal' },
        { kind: 'heal' },
      ]
      if (state === 'up') network.inject(choices[random.below(choices.length)]!)
      else network.inject({ kind: state === 'down' ? 'restart' : 'resume', target })
    })
  }
}

test('under random faults, no two sessions hold the lock at once, and no term has two leaders', () => {
  const TIMEOUT_MS = 1500
  const END_US = 40_000_000
  let handovers = 0
  for (let seed = 1; seed <= 60; seed++) {
    const service = startService(seed)
    const { scheduler, send } = service
    const random = new Random(seed, 'test')
    scheduleFaults(service, random, END_US)

    // A session may trust an OK until its timeout has passed, counted from when it asked.
    const holds: { session: string; fromUs: number; toUs: number }[] = []
    for (let atUs = 0; atUs < END_US; atUs += 100_000) {
      scheduler.runUntil(atUs)
      const session = `${'AB'[random.below(2)]}${Math.floor(atUs / 3_000_000)}`
      send(MEMBERS[random.below(3)]!, [`ACQUIRE lock ${session} ${TIMEOUT_MS}`], (reply) => {
        const toUs = atUs + TIMEOUT_MS * 1000
        if (isOk(reply) && scheduler.nowUs < toUs) holds.push({ session, fromUs: scheduler.nowUs, toUs })
      })
    }
    const overlaps = holds.filter((later, index) =>
      holds.slice(0, index).some(({ session, toUs }) => session !== later.session && toUs > later.fromUs),
    )
    expect(overlaps, `seed ${seed}`).toEqual([])
    handovers += new Set(holds.map(({ session }) => session)).size

    const leaders = service
      .trace()
      .all('member')
      .filter(({ detail }) => detail.role === 'leader')
    const reigns = new Set(leaders.map(({ lane, detail }) => `${lane} ${detail.term}`))
    expect(reigns.size, `seed ${seed}`).toBe(new Set(leaders.map(({ detail }) => detail.term)).size)
  }
  expect(handovers).toBeGreaterThan(200)
})
