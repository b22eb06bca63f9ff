import { describe, expect, test } from 'vitest'
import { NIL_ARRAY } from '../../resp/reply.ts'
import { Deployment, NODES, SENTINELS } from './testing/deployment.ts'

const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1)
const subjects = ({ trace }: Deployment, event: string) => trace.logs(event).map(({ detail }) => detail.about)
const replication = (deployment: Deployment, node: string) => deployment.ask(node, 'INFO replication')

describe('failover', () => {
  test('a healthy deployment gives Sentinels nothing to announce', () => {
    expect(new Deployment(1).wait(60_000).trace.all('log')).toEqual([])
  })

  test('the leader goes through the stages, and everyone ends up with the promoted replica', () => {
    const deployment = new Deployment(1).crash('redis1').wait(6000)
    const { trace } = deployment
    const { lane: leader, detail } = trace.logs('+promoted-slave')[0]!
    const promoted = detail.about!
    const other = promoted === 'redis2' ? 'redis3' : 'redis2'
    const events = trace.all('log', leader).map((log) => log.detail.name)
    // ODOWN ends whenever the peers happen to be asked after they have switched.
    expect(events.filter((name) => name !== '-odown')).toEqual(
      `+sdown +odown +new-epoch +try-failover +vote-for-leader +elected-leader +failover-state-select-slave
      +selected-slave +failover-state-send-slaveof-noone +failover-state-wait-promotion -role-change +promoted-slave
      +failover-state-reconf-slaves +slave-reconf-sent +slave-reconf-inprog +slave-reconf-done +failover-end
      +switch-master +slave +slave +sdown`.split(/\s+/),
    )
    expect(trace.logs('+switch-master').at(-1)!.lane).toBe(leader)
    expect(deployment.masters()).toEqual([promoted, promoted, promoted])
    for (const name of SENTINELS)
      expect(trace.latest('sentinel', name, Infinity)!.detail).toEqual({
        master: promoted,
        health: 'ok',
        epoch: 1,
        isLeader: false,
      })
    expect(replication(deployment, promoted)).toContain('role:master')
    expect(replication(deployment, other)).toContain(`master_host:${promoted}`)
  })

  test.each(['redis2', 'redis3'])('the replica with more of the data wins when %s lags', (behind) => {
    for (const seed of seeds(5)) {
      const deployment = new Deployment(seed).inject({
        kind: 'lag',
        from: 'redis1',
        to: behind,
        delayMs: 500,
      })
      deployment.ask('redis1', 'SET key value')
      deployment.crash('redis1').msUntil('+switch-master')
      expect(subjects(deployment, '+promoted-slave')).toEqual([behind === 'redis2' ? 'redis3' : 'redis2'])
    }
  })

  test('a dead replica is passed over, and with none alive the failover is aborted', () => {
    for (const seed of seeds(5))
      expect(
        subjects(new Deployment(seed).crash('redis1', 'redis2').wait(15_000), '+promoted-slave'),
      ).toEqual(['redis3'])
    const deployment = new Deployment(1).crash(...NODES)
    expect(deployment.msUntil('-failover-abort-no-good-slave')).toBeLessThan(2000)
  })

  test('if the chosen replica stalls, a later epoch promotes the other', () => {
    const deployment = new Deployment(1).crash('redis1')
    deployment.msUntil('+selected-slave')
    const chosen = subjects(deployment, '+selected-slave')[0]!
    deployment.inject({ kind: 'pause', target: chosen }).wait(15_000)
    expect(subjects(deployment, '-failover-abort-slave-timeout')).toHaveLength(1)
    expect(subjects(deployment, '+promoted-slave')).toEqual([chosen === 'redis2' ? 'redis3' : 'redis2'])
  })

  test('a master that was cut off is demoted about 10 s after it returns', () => {
    const deployment = new Deployment(1).inject({ kind: 'partition', nodes: ['redis1'] }).wait(5000)
    const tookMs = deployment.inject({ kind: 'heal' }).msUntil('+convert-to-slave')
    expect(tookMs).toBeGreaterThan(10_000)
    expect(tookMs).toBeLessThan(10_200)
    expect(replication(deployment.wait(100), 'redis1')).toContain('role:slave')
  })

  // Real Sentinels did so in 6 of 15 failovers at down-after 1,000 ms.
  test('a Sentinel that has just dialled the dead master doubts the new one until it may dial again', () => {
    const doubts = seeds(30).filter((seed) => {
      const { trace } = new Deployment(seed).crash('redis1').wait(6000)
      return trace
        .logs('-sdown')
        .some(({ detail }) => detail.about === trace.logs('+switch-master')[0].detail.about)
    })
    expect(doubts.length).toBeGreaterThan(0)
    expect(doubts.length).toBeLessThan(20)
  })

  test('a replica that missed the failover is pointed at the new master', () => {
    const deployment = new Deployment(1).crash('redis1', 'redis2').wait(10_000)
    deployment.inject({ kind: 'restart', target: 'redis2' }).msUntil('+fix-slave-config')
    expect(replication(deployment.wait(100), 'redis2')).toContain('master_host:redis3')
  })

  test('a master that restarts within down-after is noticed, and not replaced', () => {
    const deployment = new Deployment(1, { downAfterMs: 3000 }).crash('redis1').wait(200)
    deployment.inject({ kind: 'restart', target: 'redis1' }).wait(15_000)
    const events = deployment.trace.all('log').filter(({ lane }) => SENTINELS.includes(lane))
    expect(events.map(({ detail }) => detail.name)).toEqual(['+reboot', '+reboot', '+reboot'])
  })
})

describe('elections', () => {
  test('a lone Sentinel promotes nothing, even if it meets the quorum', () => {
    const deployment = new Deployment(1, { quorum: 1 }).crash('redis1', 'sentinel2', 'sentinel3').wait(30_000)
    expect(subjects(deployment, '-failover-abort-not-elected').length).toBeGreaterThan(2)
    expect(subjects(deployment, '+elected-leader')).toEqual([])
  })

  test('a majority short of the quorum never reaches ODOWN', () => {
    const deployment = new Deployment(1, { quorum: 3 }).crash('redis1', 'sentinel3')
    expect(deployment.msUntil('+odown', 30_000)).toBe(Infinity)
  })

  test('a split vote is retried after twice the failover timeout', () => {
    const deployment = new Deployment(1, { quorum: 1 })
    for (const from of SENTINELS)
      for (const to of SENTINELS) deployment.inject({ kind: 'lag', from, to, delayMs: 200 })
    deployment.crash('redis1').wait(2000).inject({ kind: 'heal' }).wait(10_000)
    const { trace } = deployment
    expect(subjects(deployment, '-failover-abort-not-elected')).toHaveLength(3)
    expect(trace.logs('+elected-leader')[0]!.atUs - trace.logs('+try-failover')[0]!.atUs).toBeGreaterThan(
      6_000_000,
    )
  })
})

describe('one Sentinel', () => {
  test('discovers replicas from INFO and peers from hellos', () => {
    const deployment = new Deployment(1, { knownReplicas: [], knownSentinels: [] }).wait(12_000)
    expect(subjects(deployment, '+sentinel')).toHaveLength(6)
    expect(deployment.crash('redis1').msUntil('+switch-master')).toBeLessThan(3000)
  })

  test('takes no action for 30 s after a long pause', () => {
    const deployment = new Deployment(1)
      .crash('sentinel3')
      .inject({ kind: 'pause', target: 'sentinel1' })
      .wait(2500)
    deployment.inject({ kind: 'resume', target: 'sentinel1' }).crash('redis1')
    expect(deployment.msUntil('+odown')).toBeGreaterThan(30_000)
    expect([...subjects(deployment, '+tilt'), ...subjects(deployment, '-tilt')]).toHaveLength(2)
  })

  test('remembers the new master and its last vote across a restart', () => {
    const deployment = new Deployment(1).crash('redis1').wait(6000)
    const masters = deployment.masters()
    deployment
      .crash(...SENTINELS)
      .inject(...SENTINELS.map((target) => ({ kind: 'restart' as const, target })))
    expect(deployment.masters()).toEqual(masters)
    const plea = `SENTINEL is-master-down-by-addr ${masters[0] as string} 6379 1 rival`
    expect(deployment.ask('sentinel1', plea)).toEqual([0, '*', 1])
  })

  test.each([
    ['ping', { status: 'PONG' }],
    ['sentinel GET-MASTER-ADDR-BY-NAME mymaster', ['redis1', '6379']],
    ['SENTINEL get-master-addr-by-name other', NIL_ARRAY],
    [
      'SENTINEL get-master-addr-by-name',
      { error: "ERR wrong number of arguments for 'sentinel|get-master-addr-by-name' command" },
    ],
    ['SENTINEL is-master-down-by-addr redis1 6379 0 *', [0, '*', 0]],
    [
      'SENTINEL is-master-down-by-addr redis1 6379 x *',
      { error: 'ERR value is not an integer or out of range' },
    ],
    ['SENTINEL nonsense', { error: "ERR unknown subcommand 'nonsense'. Try SENTINEL HELP." }],
    [
      'SENTINEL remove mymaster',
      { error: "ERR 'sentinel|remove' on a Sentinel is not modelled by Faultline" },
    ],
    [
      'SENTINEL SET mymaster auth-user x',
      { error: 'ERR SENTINEL SET auth-user is not modelled by Faultline' },
    ],
    [
      'PUBLISH __sentinel__:hello stranger,1,id,0,mymaster,redis1,6379,0',
      { error: 'ERR A hello from outside the topology is not modelled by Faultline' },
    ],
    ['GET key', { error: "ERR unknown command 'GET', with args beginning with: 'key' " }],
    ['PUBLISH news hello', { error: 'ERR Only HELLO messages are accepted by Sentinel instances.' }],
    ['PUBLISH __sentinel__:hello nonsense', 1],
  ])('answers %s', (line, reply) => {
    expect(new Deployment(1).ask('sentinel1', line)).toEqual(reply)
  })
})
