import { InputError } from '../../../scenario/input-error.ts'

const SCENARIO_PANELS = ['summary', 'variants', 'verdict', 'picture', 'controls', 'caption'] as const
const SCRIPT_PANELS = ['script', 'keys', 'picture', 'controls', 'topology'] as const
const PROGRAM_PANELS = ['verdict', 'picture', 'controls', 'caption', 'code'] as const

/** What each kind of embed can show, and what it shows unless its address chooses. */
const PANELS = {
  scenario: {
    allowed: [...SCENARIO_PANELS, 'story', 'parameters', 'topology', 'keys', 'code'],
    usual: SCENARIO_PANELS,
  },
  program: { allowed: [...PROGRAM_PANELS, 'story', 'parameters', 'topology', 'keys'], usual: PROGRAM_PANELS },
  script: { allowed: SCRIPT_PANELS, usual: SCRIPT_PANELS },
} as const

export type Panel = (typeof PANELS)[keyof typeof PANELS]['allowed'][number]

/** The parts of an embed's address that bear on its options. */
interface Options {
  readonly path: string
  readonly program?: string
  readonly starter?: string
  readonly panels?: string
  readonly autoplay?: string
}

export function panelsAt({ path, program, starter }: Options): Record<'allowed' | 'usual', readonly Panel[]> {
  if (!/^\/embed\/playground\/?$/.test(path)) return PANELS.scenario
  return (program ?? starter) === undefined ? PANELS.script : PANELS.program
}

export function chosenPanels(options: Options): readonly string[] {
  return options.panels?.split(',') ?? panelsAt(options).usual
}

/** Throws an `InputError` for a value that an embed does not know. */
export function checkOptions(options: Options): void {
  const { allowed } = panelsAt(options)
  const name = chosenPanels(options).find((chosen) => !allowed.includes(chosen as Panel))
  if (name !== undefined) throw new InputError('unknown-panel', { name, allowed: allowed.join(', ') })
  const { autoplay = '0' } = options
  if (autoplay !== '0' && autoplay !== '1') throw new InputError('bad-autoplay', { value: autoplay })
}
