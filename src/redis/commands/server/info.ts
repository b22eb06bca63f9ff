import type { Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import type { CommandSpec } from '../spec.ts'
import { ANY_TIME } from './flags.ts'
import { SECTIONS } from './info-sections.ts'

export type InfoFields = Readonly<Record<string, string | number>>

const REPORT_US = 10
const OUTSIDE_DEFAULT = ['commandstats', 'latencystats']

export const INFO_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'info',
    arity: -1,
    flags: ANY_TIME,
    differs:
      'Leaves out what the model does not have: the build, CPU, allocator, traffic, forks and percentiles.',
    run: info,
  },
]

function info(call: Call): Reply {
  const asked = new Set(call.args.length > 1 ? call.args.slice(1).map(keyword) : ['default'])
  const wantsAll = asked.has('all') || asked.has('everything')
  call.spend(REPORT_US)
  let report = ''
  for (const [title, read] of Object.entries(SECTIONS)) {
    const name = title.toLowerCase()
    if (!wantsAll && !asked.has(name) && (!asked.has('default') || OUTSIDE_DEFAULT.includes(name))) continue
    report += `${report && '\r\n'}# ${title}\r\n`
    const fields = read(call.node)
    for (const field in fields) report += `${field}:${fields[field]}\r\n`
  }
  return report
}
