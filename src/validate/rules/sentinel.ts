import { isArray, type Reply } from '../../resp/reply.ts'
import { isSame, isSameInAnyOrder, type Rule, type Rules } from './rule.ts'

/** Ages, and counts of what happened to be sent or heard by the time of the question. */
const TIMED_FIELD =
  /^(?:last-.*|[so]-down-time|info-refresh|role-reported-time|link-pending-commands|master-link-down-time|slave-repl-offset)$/
const INTEGER = /^-?\d+$/
const RUN_ID = /^[\da-f]{40}$/

/** An open value must still have its field's form. */
function masked(report: Reply): Reply {
  if (!isArray(report)) return report
  return report.map((value, at) => {
    const field = report[at - 1]
    if (at % 2 === 0 || typeof field !== 'string' || typeof value !== 'string') return value
    if (field === 'runid') return value.replace(RUN_ID, 'an id')
    return TIMED_FIELD.test(field) ? value.replace(INTEGER, 'an integer') : value
  })
}

const INSTANCE: Rule = {
  name: 'clocks, run ids and counts that depend on timing',
  matches: (model, real) => isSame(masked(model), masked(real)),
}

const INSTANCES: Rule = {
  name: `any order, less ${INSTANCE.name}`,
  matches: (model, real) =>
    isArray(model) && isArray(real) && isSameInAnyOrder(model.map(masked), real.map(masked)),
}

export const SENTINEL_RULES: Rules = {
  'sentinel|master': INSTANCE,
  'sentinel|masters': INSTANCES,
  'sentinel|replicas': INSTANCES,
  'sentinel|sentinels': INSTANCES,
  'sentinel|slaves': INSTANCES,
}
