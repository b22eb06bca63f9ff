// A slice of the matrix runs by default, and all of it with FAULTLINE_SWEEP=1.
import { beforeAll, describe, expect, test } from 'vitest'
import { DIALLED } from './facts.ts'
import {
  FAULTS,
  fileOf,
  loadText,
  MATRIX,
  NEVER_RECOVERS,
  onTopology,
  runScenario,
} from './testing/libraries/matrix.ts'

const SLICE = { 'nodeRedis of redis-5': ['single'], 'bullmq of bullmq on ioredis': ['single'] }
const ROWS = process.env.FAULTLINE_SWEEP
  ? MATRIX
  : MATRIX.filter(({ name }) => name in SLICE).map((row) => ({ ...row, topologies: SLICE[row.name] }))

describe.each(ROWS)('$name', (row) => {
  let loaded
  beforeAll(async () => (loaded = await loadText(fileOf(row))))

  describe.each(row.topologies)('%s', (topology) => {
    test('holds with no fault, and no call fails', async () => {
      const { verdict, violations, notes } = await runScenario(onTopology(loaded, topology))
      expect({ verdict, violations }).toEqual({ verdict: 'holds', violations: [] })
      expect(notes.filter(({ name }) => name === 'failed')).toEqual([])
      expect(notes.filter(({ name }) => name === 'done').length).toBeGreaterThan(10)
    })

    test.each(Object.entries(FAULTS[topology]))('meets a %s, the same way twice', async (fault, faults) => {
      const scenario = onTopology(loaded, topology)
      const lastingError = NEVER_RECOVERS[[row.name, topology, fault].join(', ')]
      const { verdict, violations, digest, trace, notes } = await runScenario(scenario, faults)
      expect({ verdict, kinds: violations.map(({ kind }) => kind) }).toEqual(
        lastingError ? { verdict: 'violated', kinds: ['stuck'] } : { verdict: 'holds', kinds: [] },
      )
      const dialsAgain = trace.facts(DIALLED).some(({ lane, atUs }) => lane === 'A' && atUs >= 1e6)
      expect(lastingError ? notes.at(-1).value.includes(lastingError) : dialsAgain).toBe(true)
      expect((await runScenario(scenario, faults)).digest).toBe(digest)
    })
  })
})
