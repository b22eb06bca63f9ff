import '../../../panels/proof/proof.css'
import type { ReactNode } from 'react'
import { programOf } from '../../../../own-code/own-source.ts'
import { optionsOf, shellWord } from '../../../../scenario/replay.ts'
import type { Setup } from '../../../../scenario/setup.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { CommandLine } from '../../../parts/command-line.tsx'
import { downloadProgram } from '../../../parts/download.ts'
import { useText } from '../../../text/language.ts'
import { Prose } from '../../../text/prose.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** A link may come from a stranger, so the page never has the local server run its code. */
export function OnRealRedis({ setup }: { setup: Setup }): ReactNode {
  const { real: text } = useText({ en, zh })
  const program = programOf(setup.source)
  if (!program) return null
  const options = optionsOf(setup).filter(([flag]) => flag !== '--variant')
  return (
    <section className="card proof program-real" aria-label={text.heading}>
      <header>
        <h2>{text.heading}</h2>
        <button className="button" onClick={() => downloadProgram(program)}>
          {fill(text.download, { file: program.name })}
        </button>
      </header>
      <p>
        <Prose>{text.lead}</Prose>
      </p>
      <CommandLine parts={['npm ci', '&& npm run build']} />
      <CommandLine
        parts={[
          `npx faultline validate ${shellWord(program.name)}`,
          ...options.map((option) => option.map(shellWord).join(' ')),
        ]}
      />
      <p className="notice">{text.warning}</p>
    </section>
  )
}
