import type { Language } from '../../../../scenario/text/phrase.ts'
import { unpackScript, type LinkFault } from '../../../../source/links.ts'
import type { Address } from '../../../address/address.ts'
import { starterIn } from '../starters/starters.ts'
import type { Kind, Writing } from './kinds.ts'

/** Changes when the address carries another text. Undefined if it carries none. */
export function carriedKey({ program, starter, params: { script } }: Address): string | undefined {
  if (program !== undefined) return `program=${program}`
  if (starter !== undefined) return `starter=${starter}`
  return script === undefined ? undefined : `script=${script}`
}

/** The address with this packed text in place of its own, or with none. Only a program has parameters. */
export function carrying(address: Address, kind: Kind, packed?: string): Address {
  const bare = { ...address, program: undefined, starter: undefined }
  if (kind === 'script') return { ...bare, params: packed === undefined ? {} : { script: packed } }
  return { ...bare, program: packed }
}

export interface Starter extends Writing {
  readonly id: string
  readonly title: string
}

/** They are fetched on first use, since an embed of a script never needs them. */
export async function programStartersIn(language: Language): Promise<Starter[]> {
  const { PROGRAM_STARTER_IDS, programStarterIn } = await import('../starters/programs.ts')
  return PROGRAM_STARTER_IDS.map((id) => ({ kind: 'program', id, ...programStarterIn(id, language) }))
}

/** What a user with no draft of that kind is shown. */
export async function firstOf(kind: Kind, language: Language): Promise<Writing> {
  return kind === 'script'
    ? { kind, ...starterIn('types', language) }
    : (await programStartersIn(language))[0]!
}

export async function readCarried(
  { program, starter, params: { script } }: Address,
  language: Language,
): Promise<Writing | { kind: Kind; fault: LinkFault | 'starter' } | undefined> {
  if (program !== undefined) return { kind: 'program', ...(await unpackScript(program)) }
  if (starter !== undefined) {
    const named = (await programStartersIn(language)).find(({ id }) => id === starter)
    return named ?? { kind: 'program', fault: 'starter' }
  }
  return script === undefined ? undefined : { kind: 'script', ...(await unpackScript(script)) }
}
