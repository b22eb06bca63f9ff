import type { Scenario } from '../../../scenario/scenario.ts'
import { ALWAYS, body, EVERYSEC, params, plan, type Name } from '../persistence/body.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario: Scenario<Name> = {
  ...body,
  id: 'power-cut',
  related: ['persistence', 'master-restart'],
  // The power fails less than one fsync after a write, so no phase of the once-a-second fsync can have saved it.
  params: {
    ...params,
    crashAfterMs: { ...params.crashAfterMs, default: 2705 },
    writesPerSecond: { ...params.writesPerSecond, default: 10 },
    fsyncMs: { ...params.fsyncMs, default: 10, min: 1 },
  },
  variants: {
    'aof-everysec': { plan: (given) => plan('power-cut', EVERYSEC, given) },
    'aof-always': { plan: (given) => plan('power-cut', ALWAYS, given) },
  },
  text: { en, zh },
}
