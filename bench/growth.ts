import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { WORKLOADS } from './growth-workloads.ts'
import { figure, type Row } from './row.ts'

const MEASURES = [
  { measure: 'time', unit: 'ms', flags: [] },
  // By default the heap keeps up to 48 MB for new objects at any size, which would hide the growth.
  { measure: 'memory', unit: 'MB', flags: ['--max-semi-space-size=1'] },
] as const

export async function growth(): Promise<Row[]> {
  const rows: Row[] = []
  for (const name of Object.keys(WORKLOADS)) {
    for (const { measure, unit, flags } of MEASURES) {
      const costOf = async (times: string): Promise<number> => {
        const words = [...flags, 'bench/dist/growth-process.js', name, times, measure]
        return Number((await promisify(execFile)(process.execPath, words)).stdout)
      }
      const [small, large] = [await costOf('1'), await costOf('10')]
      rows.push({
        name: `ten times the ${name}: ${measure}`,
        value: large / small,
        target: { atMost: 12 },
        detail: `${figure(large)} against ${figure(small)} ${unit}`,
      })
    }
  }
  return rows
}
