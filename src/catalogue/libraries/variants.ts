import type { TimedFault } from '../../faults/fault.ts'
import { formatFault } from '../../faults/notation.ts'
import { topologyOf, VERIFIER, type Outline } from '../../own-code/outline.ts'
import type { OwnSource } from '../../own-code/own-source.ts'
import type { Params, Scenario, Variant } from '../../scenario/scenario.ts'
import { planOf, type Setup } from '../../scenario/setup.ts'

const FILE = 'program.ts'

/** Some lines of a program, and what a user would write in their place. */
export type Edit = readonly [before: string, after: string]

/** A scenario's program as it breaks, and the faults that it meets. */
export interface Staging<Name extends string> {
  readonly text: string
  /** What the text defines. A plan needs it before any library is loaded, so the group's test keeps the two alike. */
  readonly outline: Omit<Outline, 'path' | 'hasVerify'>
  faults(params: Params<Name>): TimedFault[]
}

interface Change<Name extends string> {
  readonly edits?: readonly Edit[]
  /** The program's parameters that the edits add. */
  readonly params?: Params
  readonly ignores?: readonly Name[]
}

function edited(text: string, [before, after]: Edit): string {
  const parts = text.split(before)
  if (parts.length !== 2) throw new Error(`The program must have this exactly once: ${before}`)
  return parts.join(after)
}

/** A variant is the one program with a few edits, so that no copy can drift. */
export function variantOf<Name extends string>(
  staging: Staging<Name>,
  { edits = [], params: added, ignores }: Change<Name> = {},
): Variant<Name> {
  const text = edits.reduce(edited, staging.text)
  const { outline } = staging
  const ownCode = { ...outline, params: { ...outline.params, ...added }, path: FILE, hasVerify: true }
  const program: OwnSource = { ownCode, files: { [FILE]: text }, isProgram: true }
  let loaded: Scenario | undefined
  return {
    program,
    ignores,
    plan: (params) => ({
      topology: topologyOf(outline),
      clients: {},
      processes: outline.clients,
      verifier: VERIFIER,
      // The compiler and ioredis are large, and only a thread that makes a run needs them.
      async load() {
        loaded ??= await (await import('../../own-code/portable/program.ts')).loadProgram(text)
      },
      director: (controls) => loaded!.variants.default!.plan(params).director!(controls),
      faults: staging.faults(params),
      limitMs: Math.max(...staging.faults(params).map(({ atMs }) => atMs)) + 3 * outline.limitMs,
    }),
  }
}

/** What makes a variant's program, opened by itself, meet what it meets in this setup. */
export function choicesForProgram(
  setup: Setup,
  { ownCode }: OwnSource,
): { seed: string; params: Params; faults: string[]; settings?: readonly string[] } {
  const changed = Object.entries(setup.params).filter(
    ([name, value]) => name in ownCode.params && value !== ownCode.params[name],
  )
  return {
    seed: String(setup.seed),
    params: Object.fromEntries(changed),
    faults: planOf(setup).faults!.map(formatFault),
    settings: setup.settings,
  }
}
