import type { ReactNode } from 'react'
import { choicesForProgram } from '../../../catalogue/libraries/variants.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { linkToProgram } from '../../../source/links.ts'
import { formatAddress, parseAddress } from '../../address/address.ts'
import { useLoaded } from '../../parts/use-loaded.ts'
import { usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function linkOf(setup: Setup): Promise<string | undefined> {
  const program = setup.scenario.variants[setup.variant]!.program!
  return linkToProgram(Object.values(program.files!)[0]!, choicesForProgram(setup, program))
}

/** For a variant that is a program: opens its text in the playground, with this setup's parameters and all its faults. */
export function EditorLink({ setup }: { setup: Setup }): ReactNode {
  const text = useText({ en, zh })
  const { lang, theme } = usePage((state) => state.address)
  const link = useLoaded(linkOf, setup)
  return (
    <a className="link-button" href={link && formatAddress({ ...parseAddress(link), lang, theme })}>
      {text.openInEditor}
    </a>
  )
}
