import type { Scenario } from '../../../scenario/scenario.ts'
import { ALWAYS, body, EVERYSEC, params, plan, type Name } from './body.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario: Scenario<Name | 'saveAfterWrites'> = {
  ...body,
  id: 'persistence',
  related: ['power-cut', 'master-restart', 'redlock-restart'],
  params: { ...params, saveAfterWrites: { default: 12, min: 1, max: 999, unit: 'count' } },
  variants: {
    none: { ignores: ['fsyncMs', 'saveAfterWrites'], plan: (given) => plan('crash', {}, given) },
    rdb: {
      ignores: ['fsyncMs'],
      plan: (given) => plan('crash', { save: `1 ${given.saveAfterWrites}` }, given),
    },
    'aof-everysec': { ignores: ['saveAfterWrites'], plan: (given) => plan('crash', EVERYSEC, given) },
    'aof-always': { ignores: ['saveAfterWrites'], plan: (given) => plan('crash', ALWAYS, given) },
  },
  text: { en, zh },
}
