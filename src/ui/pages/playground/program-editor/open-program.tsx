import { lazy, Suspense, useContext, useEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { programOf, type OwnSource } from '../../../../own-code/own-source.ts'
import { PROGRAM_FILE } from '../../../../own-code/portable/imports.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { isEmbed } from '../../../address/address.ts'
import { downloadProgram } from '../../../parts/download.ts'
import type { RunView } from '../../../run-view.ts'
import { describeProgram } from '../../../sandbox/programs.ts'
import { usePage } from '../../../store.ts'
import { LanguageContext, useText } from '../../../text/language.ts'
import { Prose } from '../../../text/prose.tsx'
import { useFailureReport } from '../../embed/host.ts'
import { ProgramBench } from '../program/program-bench.tsx'
import { troubleOf, troublesIn } from './troubles.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const QUIET_MS = 500

// An embed shows no editor, and so fetches none.
const ProgramEditor = lazy(async () => ({ default: (await import('./program-editor.tsx')).ProgramEditor }))

interface Reading {
  /** The text that was read last, and why it did not load. */
  readonly text?: string
  readonly error?: unknown
  /** Of the last text that did. */
  readonly source?: OwnSource
}

/** Reads the text once typing pauses, and ends the reading of any older text. */
function useReading(text: string): Reading {
  const [reading, setReading] = useState<Reading>({})
  const firstText = useRef(text)
  useEffect(() => {
    const wanted = new AbortController()
    const read = async (): Promise<void> => {
      try {
        const source = await describeProgram(text, wanted.signal)
        if (!wanted.signal.aborted) setReading({ text, source })
      } catch (error) {
        if (!wanted.signal.aborted) setReading(({ source }) => ({ text, error, source }))
      }
    }
    const timer = setTimeout(read, text === firstText.current ? 0 : QUIET_MS)
    return () => {
      clearTimeout(timer)
      wanted.abort()
    }
  }, [text])
  return reading
}

interface Props {
  readonly text: string
  readonly onEdit: (text: string, inserted: string) => void
  /** Stands beside the editor's heading. */
  readonly children: ReactNode
}

/** A program's text, with the run of the last text that loaded. */
export function OpenProgram({ text, onEdit, children }: Props): ReactNode {
  const words = useText({ en, zh })
  const language = useContext(LanguageContext)
  const isFull = usePage(({ address }) => !isEmbed(address))
  const { source, error, text: readText } = useReading(text)
  const [shownRun, setShownRun] = useState<RunView>()
  const [runError, setRunError] = useState<unknown>()
  // The lines of another text's run would point at the wrong code.
  const run = shownRun && programOf(shownRun.setup.source)?.text === text ? shownRun : undefined
  const isRead = readText === text
  const refusal = isRead ? (error ?? runError) : undefined
  const troubles = useMemo(
    () => (refusal === undefined ? troublesIn(run, words) : [troubleOf(refusal, language)]),
    [refusal, run, words, language],
  )
  const isOld = source !== undefined && error !== undefined
  // The cause may quote the program, which is not for the host.
  useFailureReport('failed', error === undefined ? undefined : words.hostFailure)

  const [first] = troubles
  const status = (
    <output data-bad={first && true}>
      {isOld && <b>{words.old}</b>}
      <Prose>
        {first ? fill(words.troubles[first.kind], first.values) : isRead ? words.runs : words.loading}
      </Prose>
    </output>
  )
  const editor = (
    <section className="card bench-script" data-embedded={!isFull || undefined}>
      <header>
        <h2 id="program-heading" className="card-heading">
          {words.heading}
        </h2>
        {children}
        {isFull && (
          <button className="link-button" onClick={() => downloadProgram({ name: PROGRAM_FILE, text })}>
            {words.download}
          </button>
        )}
      </header>
      <Suspense fallback={<div />}>
        {isFull && (
          <ProgramEditor firstText={text} troubles={troubles} run={run} source={source} onEdit={onEdit} />
        )}
      </Suspense>
      {status}
    </section>
  )
  return (
    <div className="open-program" data-old={isOld || !isRead || undefined}>
      <ProgramBench source={source} editor={editor} onRun={setShownRun} onError={setRunError} />
    </div>
  )
}
