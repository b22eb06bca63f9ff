import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'

export function firstCut(trace: Trace): DetailEvent<'fault'> | undefined {
  return trace.all('fault').find(({ detail }) => detail.kind === 'partition' && detail.nodes.length === 1)
}

/** The master's answer to PSYNC. Only the model's trace has the request and the offsets. */
function resynchronisation(trace: Trace, decision: DetailEvent<'log'>): (Beat | undefined)[] {
  const request = trace
    .all('control', 'redis2')
    .findLast(({ id, text }) => id < decision.id && text.startsWith('PSYNC'))
  const related = request ? [request] : []
  // A replica may find its place again in the snapshot of its last full copy. A master has no file to go by.
  const hasRestarted = (node: string): boolean =>
    trace.all('fault', node).some(({ id, detail }) => id < decision.id && detail.kind === 'restart')
  const isStranger = hasRestarted('redis1') || (hasRestarted('redis2') && request?.text.startsWith('PSYNC ?'))
  if (isStranger && decision.detail.name === 'full-sync')
    return [beat('full-after-restart', decision, {}, related)]
  const snapshot = trace
    .all('replication', 'redis1')
    .find(({ id, text }) => id > decision.id && text.startsWith('RDB'))
  const offsetOf = (node: string): number => trace.latest('node', node, decision.atUs)?.detail.offset ?? 0
  return [
    request &&
      beat('asks', request, { behindKb: Math.round((offsetOf('redis1') - offsetOf('redis2')) / 1024) }),
    beat(decision.detail.name, decision, {}, snapshot ? [snapshot] : []),
  ]
}

export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const cut = firstCut(trace)
  const drop = trace
    .all('node', 'redis2')
    .find(({ detail }, index, states) => !detail.isLinkUp && states[index - 1]?.detail.isLinkUp)
  const hasCrashed = trace
    .all('fault')
    .some(({ id, detail }) => drop && id < drop.id && ['crash', 'power-cut'].includes(detail.kind))
  const heal = trace.all('fault').find(({ id, detail }) => cut && id > cut.id && detail.kind === 'heal')
  const decision = trace.logs('full-sync')[0] ?? trace.logs('partial-sync')[0]
  const [caughtUp] = trace.facts('caught-up')
  return [
    cut && beat('cut', cut),
    drop && beat(hasCrashed ? 'drops' : 'times-out', drop),
    heal && beat('heals', heal, { afterMs: (heal.atUs - cut!.atUs) / 1000 }),
    ...(decision ? resynchronisation(trace, decision) : []),
    caughtUp
      ? beat(decision ? 'caught-up' : 'only-stalled', caughtUp)
      : { key: 'never-confirmed', atUs: trace.data.endUs, events: [] },
  ]
}

export function annotations({ trace }: JudgedRun): Annotation[] {
  return [
    ...trace
      .logs('full-sync')
      .map(({ id }): Annotation => ({ key: 'mark.full', tone: 'violation', event: id })),
    ...trace
      .logs('partial-sync')
      .map(({ id }): Annotation => ({ key: 'mark.partial', tone: 'plain', event: id })),
  ]
}
