import type { ReactNode } from 'react'
import { choicesForProgram } from '../../../catalogue/libraries/variants.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { linkToProgram } from '../../../source/links.ts'
import { parseAddress } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { useLoaded } from '../../parts/use-loaded.ts'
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
  const link = useLoaded(linkOf, setup)
  return (
    <SiteLink className="link-button" to={link ? parseAddress(link) : undefined}>
      {text.openInEditor}
    </SiteLink>
  )
}
