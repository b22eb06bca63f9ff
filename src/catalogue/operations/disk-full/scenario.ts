import { beat } from '../../../scenario/beat.ts'
import { needs, requestBefore, type Ruling } from '../../../scenario/checkers/ruling.ts'
import { WRITE_ACKNOWLEDGED, WRITE_FAILED } from '../../../scenario/checkers/writes.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Annotation, Beat, JudgedRun, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { CRON_MS, sentIn, within } from '../../../scenario/tolerances.ts'
import { configured, singleNode } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { FactOf } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { deathsOf, firstFault, milestonesOf } from '../../parts/outage/story.ts'
import { steadyWriter } from '../../parts/steady-writer.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  saveSeconds: { default: 1, min: 1, max: 60, unit: 'count' },
  fullForMs: { default: 4000, min: 1, max: 120_000, unit: 'ms' },
  writesPerSecond: { default: 2, min: 1, max: 50, unit: 'perSecond' },
} as const
type Name = keyof typeof params

/** Redis counts whole seconds, and waits for more than 5 of them. */
const RETRY_MS = 6000
const SLACK_MS = 10_000
const PROOFS_TO_NAME = 20

function plan({ saveSeconds, fullForMs, writesPerSecond }: Params<Name>, stopsWrites: 'yes' | 'no'): Plan {
  // One snapshot succeeds first.
  const fullAtMs = saveSeconds * 1000 + 1500
  const healAtMs = fullAtMs + fullForMs
  const untilMs = healAtMs + RETRY_MS + 1500
  return {
    topology: configured(singleNode(), {
      save: `${saveSeconds} 1`,
      'stop-writes-on-bgsave-error': stopsWrites,
    }),
    clients: { A: (actor) => steadyWriter(actor, { writesPerSecond, untilMs }) },
    faults: [
      { atMs: fullAtMs, kind: 'disk-full', target: 'redis1' },
      { atMs: healAtMs, kind: 'heal' },
    ],
    limitMs: untilMs + SLACK_MS,
  }
}

function refusals(trace: Trace): FactOf<typeof WRITE_FAILED>[] {
  return trace.facts(WRITE_FAILED).filter(({ detail }) => detail.error.startsWith('MISCONF'))
}

function saveAfter(trace: Trace, event: { id: number } | undefined): DetailEvent<'log'> | undefined {
  return event && trace.logs('rdb-saved').find(({ id }) => id > event.id)
}

/** The first write that Redis took while its last snapshot stood as failed. A restart forgets the failure. */
function takenDespiteFailure(trace: Trace): FactOf<typeof WRITE_ACKNOWLEDGED> | undefined {
  for (const failure of trace.logs('save-failed')) {
    const death = deathsOf(trace, 'redis1').find(({ id }) => id > failure.id)
    const endId = Math.min(saveAfter(trace, failure)?.id ?? Infinity, death?.id ?? Infinity)
    const taken = trace
      .facts(WRITE_ACKNOWLEDGED)
      .find(
        (write) => write.id > failure.id && write.id < endId && requestBefore(trace, write)!.id > failure.id,
      )
    if (taken) return taken
  }
  return undefined
}

/** The most acknowledged writes that no snapshot held, at any one time. */
function mostUnsaved(trace: Trace): number {
  const ends = [...trace.logs('rdb-saved'), ...deathsOf(trace, 'redis1')].map(({ id }) => id)
  const writes = trace.facts(WRITE_ACKNOWLEDGED)
  ends.sort((one, other) => one - other).push(Infinity)
  return Math.max(
    ...ends.map((end, at) => writes.filter(({ id }) => id > (ends[at - 1] ?? -1) && id < end).length),
  )
}

function check({ trace }: Run): Ruling {
  const refused = refusals(trace)
  const events = refused.slice(0, PROOFS_TO_NAME).map(({ id }) => id)
  return {
    violations: refused.slice(0, 1).map(({ atUs }) => ({ kind: 'refused', atUs, events, values: {} })),
    evidence: [
      needs(trace.logs('save-failed')[0], 'unknown.no-failure'),
      needs(takenDespiteFailure(trace), 'unknown.no-write'),
    ],
  }
}

function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [failure] = trace.logs('save-failed')
  const [refusal] = refusals(trace)
  const taken = takenDespiteFailure(trace)
  const saved = saveAfter(trace, failure)
  const hasRoomAt = (id: number): boolean =>
    trace.all('fault').findLast((fault) => fault.id < id && ['heal', 'disk-full'].includes(fault.detail.kind))
      ?.detail.kind === 'heal'
  const late = refusals(trace).find(({ id }) => hasRoomAt(id))
  return [
    failure && beat('save-fails', failure),
    refusal && beat('refuses', refusal),
    taken && beat('takes', taken),
    late && late !== refusal ? beat('still-refuses', late) : undefined,
    saved && beat('saves', saved, { afterMs: Math.round((saved.atUs - failure!.atUs) / 1000) }),
  ]
}

function annotations({ trace }: JudgedRun): Annotation[] {
  const saved = saveAfter(trace, trace.logs('save-failed')[0])
  return saved ? [{ key: 'mark.saved', tone: 'plain', event: saved.id }] : []
}

export const scenario: Scenario<Name> = {
  id: 'disk-full',
  related: ['persistence', 'power-cut'],
  params,
  variants: {
    default: { plan: (chosen) => plan(chosen, 'yes') },
    'keep-writing': { plan: (chosen) => plan(chosen, 'no') },
  },
  check,
  madeProgress: ({ trace }) => trace.facts(WRITE_ACKNOWLEDGED).length > trace.facts(WRITE_FAILED).length,
  metrics: ({ trace }) => ({
    refused: refusals(trace).length,
    failedSaves: trace.logs('save-failed').length,
    unsaved: mostUnsaved(trace),
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances({ fullForMs, writesPerSecond }) {
      // Snapshots fall on the clock's whole seconds. In a long outage, a retry may fall on either side of its end.
      const retries = fullForMs < RETRY_MS - CRON_MS ? 0 : 1
      const writes = sentIn(CRON_MS + retries * RETRY_MS, writesPerSecond)
      return { refused: writes, unsaved: writes, failedSaves: within(retries) }
    },
    milestones: (trace) =>
      milestonesOf({
        'disk full': firstFault(trace, ['disk-full']),
        'save failed': trace.logs('save-failed')[0],
        'saved again': saveAfter(trace, trace.logs('save-failed')[0]),
      }),
  },
  text: { en, zh },
}
