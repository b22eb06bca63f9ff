import { BaseSequencer } from 'vitest/node'

const RUNS_WHOLE_SCENARIOS = /\/src\/(catalogue|explore|validate)\/|guarantees/

/** With no earlier timings Vitest starts the largest files first, which leaves the short, slow ones to one core at the end. */
export class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(RUNS_WHOLE_SCENARIOS.test(moduleId))
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a))
  }
}
