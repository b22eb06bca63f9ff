import { memo, useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import type { Namer } from '../../../scenario/narrate.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import type { PanelProps } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { lastPlaceBy, placesOf, waitersAt, type LineWaiters } from './places.ts'
import { excerpt, type SourceLine } from './source.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './code.css'

const ROOT = '../../../catalogue/'
const SOURCES = import.meta.glob<string>(
  [
    '../../../catalogue/*/**/*.ts',
    '!**/*.test.ts',
    '!**/text.*.ts',
    '!**/symptoms.ts',
    '!**/testing/**',
    '!**/libraries/**',
  ],
  { query: '?raw', import: 'default' },
)

interface FileListing {
  readonly file: string
  readonly declarations: readonly (readonly SourceLine[])[]
}

/** Fetches the parts of the catalogue that a run went through. */
function loadListing(trace: Trace): Promise<FileListing[]> {
  return Promise.all(
    Array.from(placesOf(trace).linesByFile, async ([file, lines]) => ({
      file,
      declarations: excerpt(await SOURCES[ROOT + file]!(), lines),
    })),
  )
}

const MARGIN_PX = 18

function useListing(trace: Trace): FileListing[] | 'failed' | undefined {
  const [loaded, setLoaded] = useState<{ trace: Trace; listing: FileListing[] | 'failed' }>()
  useEffect(() => {
    let isCurrent = true
    void loadListing(trace)
      .catch(() => 'failed' as const)
      .then((listing) => isCurrent && setLoaded({ trace, listing }))
    return () => void (isCurrent = false)
  }, [trace])
  return loaded?.trace === trace ? loaded.listing : undefined
}

/** Scrolls the box alone, if it must, to show the first place and as many of the others as fit with it. */
export function reveal(box: HTMLElement, places: readonly string[]): void {
  let topPx = Infinity
  let bottomPx = -Infinity
  for (const place of places) {
    const line = box.querySelector<HTMLElement>(`[data-place="${CSS.escape(place)}"]`)
    if (!line) continue
    const withTopPx = Math.min(topPx, line.offsetTop)
    const withBottomPx = Math.max(bottomPx, line.offsetTop + line.offsetHeight)
    if (topPx < Infinity && withBottomPx - withTopPx > box.clientHeight - MARGIN_PX) continue
    topPx = withTopPx
    bottomPx = withBottomPx
  }
  if (topPx < box.scrollTop || bottomPx > box.scrollTop + box.clientHeight)
    box.scrollTop = (topPx + bottomPx - box.clientHeight) / 2
}

function tagOf({ client, count }: LineWaiters, nameOf: Namer): string {
  return count === 1 ? nameOf(client) : `${nameOf(client)} × ${count.toLocaleString('en-US')}`
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export const Tokens = memo(function Tokens({ line }: { line: SourceLine }): ReactNode {
  // A wrapped line hangs under its own start.
  return (
    <code style={{ paddingLeft: `${line.indent + 3}ch` }}>
      {line.tokens.map(({ kind, text }, index) => (
        <span key={index} className={`code-${kind}`}>
          {text}
        </span>
      ))}
    </code>
  )
})

interface LineProps {
  readonly trace: Trace
  readonly place: string
  readonly line: SourceLine
  readonly waiters: readonly LineWaiters[]
  readonly nameOf: Namer
}

function Line({ trace, place, line, waiters, nameOf }: LineProps): ReactNode {
  const here = waiters.filter((each) => each.place === place)
  const background = here[0] && `color-mix(in srgb, ${laneColour(trace, here[0].client)} 12%, transparent)`
  return (
    <div
      className="code-line"
      data-place={place}
      aria-current={here.length > 0 || undefined}
      style={{ background }}
    >
      <span className="code-gutter">
        {here.map((each) => (
          <b key={each.client} style={{ color: laneColour(trace, each.client) }}>
            {tagOf(each, nameOf)}
          </b>
        ))}
      </span>
      <Tokens line={line} />
    </div>
  )
}

export function Code({
  run: {
    trace,
    narrator: { nameOf },
  },
  cursorUs,
}: PanelProps): ReactNode {
  const text = useText({ en, zh })
  const box = useRef<HTMLDivElement>(null)
  const listing = useListing(trace)
  const waiters = waitersAt(trace, cursorUs)
  const places = waiters.map(({ place }) => place).join('\n') || lastPlaceBy(trace, cursorUs)
  useLayoutEffect(() => reveal(box.current!, places.split('\n')), [places, listing])

  const { lanes, sampledFromUs } = trace.data
  // A Chinese character is two letters wide.
  const widthOf = (name: string): number => nameOf(name).replace(/\p{sc=Han}/gu, '..').length
  const longestName = Math.max(...lanes.map(({ kind, name }) => (kind === 'client' ? widthOf(name) : 0)))
  const gutterCh = longestName + (placesOf(trace).hasManyTasks ? 7 : 2)
  return (
    <div className="code">
      <div className="code-waiters">
        {waiters
          .toSorted((one, other) => (one.client + one.place < other.client + other.place ? -1 : 1))
          .map((each) => (
            <button
              key={each.client + each.place}
              type="button"
              onClick={() => reveal(box.current!, [each.place])}
            >
              <b style={{ color: laneColour(trace, each.client) }}>{tagOf(each, nameOf)}</b>{' '}
              {baseName(each.place)}
            </button>
          ))}
        {waiters.length === 0 && <span>{text.idle}</span>}
      </div>
      <div
        ref={box}
        className="code-listing"
        style={{ ['--code-gutter' as string]: `${gutterCh}ch` }}
        role="region"
        aria-label={text.listing}
        tabIndex={0}
      >
        {listing === 'failed' && <p role="alert">{text.failed}</p>}
        {Array.isArray(listing) &&
          listing.map(({ file, declarations }) => (
            <div key={file}>
              <div className="code-file">{baseName(file)}</div>
              {declarations.map((lines) => (
                <div key={lines[0]!.number} className="code-declaration">
                  {lines.map((line) => (
                    <Line
                      key={line.number}
                      trace={trace}
                      place={`${file}:${line.number}`}
                      line={line}
                      waiters={waiters}
                      nameOf={nameOf}
                    />
                  ))}
                </div>
              ))}
            </div>
          ))}
      </div>
      {sampledFromUs !== null && cursorUs >= sampledFromUs && (
        <p className="code-sampled">{fill(text.sampled, { fromMs: sampledFromUs / 1000 })}</p>
      )}
    </div>
  )
}
