import type { Scenario, Variant } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { annotations, CLIENT, story, totalChanged } from './audits.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { checkedFirst, inScript, inTransaction, payBoth, type Transfer } from './transfer.ts'

const params = {
  amount: { default: 30, min: 1, max: 50, unit: 'count' },
  hasDecimals: { default: 1, min: 0, max: 1, unit: 'switch' },
} as const
type Name = keyof typeof params

function paying(transfer: Transfer): Variant<Name> {
  return {
    plan: ({ amount, hasDecimals }) => ({
      topology: singleNode(),
      clients: { [CLIENT]: (actor) => payBoth(actor, transfer, amount, hasDecimals === 1) },
      usesLua: transfer !== inTransaction,
      limitMs: 40_000,
    }),
  }
}

function countPaid(trace: Trace): number {
  return trace.facts('transfer').filter(({ detail }) => detail.error === '').length
}

export const scenario: Scenario<Name> = {
  id: 'lua-no-rollback',
  related: ['oversell', 'pipelining', 'counter'],
  params,
  variants: {
    'script-error': paying(inScript),
    'multi-error': paying(inTransaction),
    'check-first': paying(checkedFirst),
  },
  violations: ({ trace }) => totalChanged(trace),
  madeProgress: ({ trace }) => countPaid(trace) > 0 && trace.facts('audit').length === 2,
  metrics: ({ trace, violations: [changed] }) => ({
    paid: countPaid(trace),
    failed: trace.facts('transfer').length - countPaid(trace),
    missing: changed ? Number(changed.values.before) - Number(changed.values.after) : 0,
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: { level: 'exact' },
  unfair: ['restart'],
  text: { en, zh },
}
