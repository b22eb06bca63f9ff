import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { Cost } from './growth-process.ts'
import { WORKLOADS } from './growth-workloads.ts'
import { figure, type Row } from './row.ts'

const MEASURES = [
  ['time', 'ms'],
  ['memory', 'MB'],
] as const

async function costOf(name: string, times: number): Promise<Cost> {
  const words = ['bench/dist/growth-process.js', name, String(times)]
  return JSON.parse((await promisify(execFile)(process.execPath, words)).stdout) as Cost
}

export async function growth(): Promise<Row[]> {
  const rows: Row[] = []
  for (const name of Object.keys(WORKLOADS)) {
    const [small, large] = [await costOf(name, 1), await costOf(name, 10)]
    for (const [measure, unit] of MEASURES) {
      rows.push({
        name: `ten times the ${name}: ${measure}`,
        value: large[unit] / small[unit],
        target: { atMost: 12 },
        detail: `${figure(large[unit])} against ${figure(small[unit])} ${unit}`,
      })
    }
  }
  return rows
}
