import './export.css'
import { useContext, useRef, useState, type ReactNode, type Ref } from 'react'
import { formatFault } from '../../../faults/notation.ts'
import { programOf } from '../../../own-code/own-source.ts'
import { messageOf } from '../../../scenario/input-error.ts'
import { changedValues } from '../../../scenario/replay.ts'
import { isUsersOwn, type Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { SavedRealRun } from '../../../saved/saved-run.ts'
import { downloadProgram } from '../../parts/download.ts'
import { OutcomeMark } from '../../parts/outcome-mark.tsx'
import { OpenButton } from '../../pages/file/choose-file.tsx'
import type { RunView } from '../../run-view.ts'
import { outcomeOf } from '../../runs/finished-run.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { plain } from '../../text/prose.tsx'
import { titleOf } from '../own-code/title.ts'
import { useCursorUs } from '../transport/cursor.ts'
import { useShownRun } from './moment.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface HeadingProps {
  readonly ref: Ref<HTMLDivElement>
  readonly run: RunView
  /** Where the run came from, if not from the model in this page. */
  readonly origin?: string
}

/** Laid out off the screen, to be traced over an exported picture. */
function SlideHeading({ ref, run, origin }: HeadingProps): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const { setup, narrator, judgement } = run
  const { seed, faults, settings = [] } = setup
  const changed = Object.entries(changedValues(setup))
  const facts = [
    ...(isUsersOwn(setup) ? [] : [narrator.variant.name]),
    ...('script' in setup.source ? [] : [fill(text.seed, { seed: String(seed) })]),
    ...changed.map(([name, value]) => `${name}=${value}`),
    ...faults.map(formatFault),
    ...settings,
    fill(text.cursor, { atMs: useCursorUs(run) / 1000 }),
    origin ?? text.modelled,
  ]
  return (
    <div ref={ref} className="export-heading" aria-hidden>
      <b>{titleOf(setup, language)}</b>
      <p>{facts.join(' · ')}</p>
      <strong>
        <OutcomeMark mark={outcomeOf(judgement)} /> {plain(narrator.title)}
      </strong>
      {judgement.verdict === 'unknown' && <p>{plain(narrator.detail)}</p>}
      {narrator.stalled && <p>{plain(narrator.stalled)}</p>}
    </div>
  )
}

type Format = 'svg' | 'png' | 'json'

interface Props {
  /** Absent while the picture is of an older run than the one asked for. */
  readonly run?: RunView
  /** For a run that is a file already: what its pictures say of where it came from. */
  readonly origin?: string
}

/** It stands in the card of the picture that it exports. */
export function ExportMenu({ run, origin }: Props): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const root = useRef<HTMLDivElement>(null)
  const heading = useRef<HTMLDivElement>(null)
  const [isOpen, setIsOpen] = useState(false)
  const [isBusy, setIsBusy] = useState(false)
  const [failure, setFailure] = useState<{ run: RunView; error: Error }>()
  useShownRun(run)
  const formats: Format[] = origin === undefined ? ['svg', 'png', 'json'] : ['svg', 'png']
  const program = run && programOf(run.setup.source)

  async function save(format: Format): Promise<void> {
    if (!run || isBusy) return
    setIsBusy(true)
    setFailure(undefined)
    try {
      const { exportPicture, exportRun } = await import('./exports.ts')
      const picture = root.current!.closest('.picture')!.querySelector('.picture-canvas[role=figure]')
      if (format === 'json') exportRun(run)
      else if (picture) await exportPicture(format, run, heading.current!, picture)
      else throw new Error(text.noPicture)
    } catch (error) {
      setFailure({ run, error: error as Error })
    }
    setIsBusy(false)
  }

  return (
    <div ref={root} className="export">
      <button className="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        {text.export}
      </button>
      {isOpen && (
        <>
          {formats.map((format) => (
            <button
              key={format}
              className="button"
              aria-disabled={!run || isBusy}
              onClick={() => void save(format)}
            >
              {text.formats[format]}
            </button>
          ))}
          {program && (
            <button className="button" onClick={() => downloadProgram(program)}>
              {fill(text.program, { file: program.name })}
            </button>
          )}
          <OpenButton className="link-button" />
        </>
      )}
      {isOpen && run && failure?.run === run && (
        <p className="notice" role="alert">
          {fill(text.notExported, { cause: messageOf(failure.error, language) })}
        </p>
      )}
      {isOpen && run && <SlideHeading ref={heading} run={run} origin={origin} />}
    </div>
  )
}

export function SaveLive({ setup, saved }: { setup: Setup; saved: SavedRealRun }): ReactNode {
  const text = useText({ en, zh })
  const save = async (): Promise<void> => (await import('./exports.ts')).exportRealRun(setup, saved)
  return (
    <p>
      <button className="button" onClick={() => void save()}>
        {text.saveLive}
      </button>
    </p>
  )
}
