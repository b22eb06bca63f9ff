import '../code/code.css'
import './own-panels.css'
import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import { FAILED, OVERDUE } from '../../../own-code/facts.ts'
import { fileNameOf } from '../../../own-code/own-source.ts'
import { formatPlace } from '../../../own-code/problem.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { requestWords } from '../../pictures/own-code/layers/fold-layer.ts'
import { shorten } from '../../pictures/timeline/layers/sheet.ts'
import type { PanelProps } from '../../run-view.ts'
import { decodeEscapes } from '../../text/decode.ts'
import { useText } from '../../text/language.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { reveal, Tokens } from '../code/code.tsx'
import { linesOf, type SourceLine } from '../code/source.ts'
import { leadingOf, positionsAt, type Position } from './positions.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** A longer file is shown in pages that overlap by half. */
const MOST_LINES = 600
const MOST_LINE_LETTERS = 1000
const MOST_TAG_LETTERS = 10

function highlight(source: string): SourceLine[] {
  return linesOf(source.replace(/\r\n?/g, '\n').replaceAll('\t', '  ').trimEnd()).map((line) => {
    const text = line.tokens.map((token) => token.text).join('')
    if (text.length <= MOST_LINE_LETTERS) return line
    return { ...line, tokens: [{ kind: 'plain', text: shorten(text, MOST_LINE_LETTERS) }] }
  })
}

function doingOf({ exchange, hold, failure, ending }: Position, cursorUs: number, text: typeof en): string {
  if (hold !== undefined) return fill(text.inHold, { name: hold })
  if (!exchange) return failure ?? text[ending ?? 'nothingSent']
  const { request, reply } = exchange
  const hasAnswer = reply?.fate === 'done' && reply.endUs <= cursorUs
  return `${shorten(requestWords(request), 60)} → ${hasAnswer ? decodeEscapes(reply.text) : text.waiting}`
}

/** The user's own files, with each client at the line of its latest command. */
export function OwnSource({ run: { setup, trace }, cursorUs }: PanelProps): ReactNode {
  const text = useText({ en, zh })
  const own = 'ownCode' in setup.source ? setup.source : setup.scenario.variants[setup.variant]?.program
  const files = own?.files ?? {}
  const positions = positionsAt(trace, cursorUs)
  // What the reader chose holds until the cursor moves.
  const [choice, setChoice] = useState<{ cursorUs: number; file: string; line?: number }>()
  const { file, line = 1 } = (choice?.cursorUs === cursorUs && choice) ||
    leadingOf(positions)?.place || { file: choice?.file ?? fileNameOf(own?.ownCode.path ?? '') }
  const source = Object.hasOwn(files, file) ? files[file] : undefined
  const lines = useMemo(() => (source === undefined ? [] : highlight(source)), [source])
  const halves = lines.length <= MOST_LINES ? 0 : Math.round((Math.min(line, lines.length) * 2) / MOST_LINES)
  const first = Math.max(0, ((halves - 1) * MOST_LINES) / 2)
  const shown = lines.slice(first, first + MOST_LINES)

  const box = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => reveal(box.current!, [`${file}:${line}`]), [file, line, choice])

  const troubles = [...trace.facts(FAILED), ...trace.facts(OVERDUE)].filter(
    ({ detail }) => detail.file === file,
  )
  const tagCh = Math.min(
    MOST_TAG_LETTERS,
    Math.max(...trace.data.lanes.map(({ kind, name }) => (kind === 'client' ? name.length : 0))),
  )
  return (
    <div className="code own-source">
      <ul className="own-positions">
        {positions.map((position) => {
          const { client, place, exchange } = position
          const doing = shorten(doingOf(position, cursorUs, text), 300)
          return (
            <li key={client}>
              <b style={{ color: laneColour(trace, client) }}>{client}</b>
              {place ? (
                <button
                  type="button"
                  className="link-button"
                  onClick={() => setChoice({ cursorUs, ...place })}
                >
                  {formatPlace(place)}
                </button>
              ) : (
                <span>{exchange && text.noLine}</span>
              )}
              <code
                title={doing}
                data-trouble={position.failure !== undefined || position.ending === 'overdue'}
              >
                {doing}
              </code>
            </li>
          )
        })}
      </ul>
      <div className="own-files" role="group" aria-label={text.files}>
        {Object.keys(files).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === file}
            onClick={() => setChoice({ cursorUs, file: name })}
          >
            {name}
          </button>
        ))}
      </div>
      <div
        ref={box}
        className="code-listing"
        style={{
          ['--code-gutter' as string]: `${Math.max(4, tagCh + 1)}ch ${String(lines.length).length + 2}ch`,
        }}
        role="region"
        aria-label={fill(text.listing, { file })}
        tabIndex={0}
      >
        {source === undefined && <p>{fill(text.noSource, { file })}</p>}
        {shown.map((each) => {
          const here = positions.filter(({ place }) => place?.file === file && place.line === each.number)
          const failure = here.find((position) => position.failure !== undefined)?.failure
          const colour = here[0] && laneColour(trace, here[0].client)
          return (
            <div
              key={each.number}
              className="code-line"
              data-place={`${file}:${each.number}`}
              data-trouble={troubles.some(({ detail }) => detail.line === each.number) || undefined}
              aria-current={here.length > 0 || undefined}
              style={{ ['--here' as string]: colour }}
            >
              <span className="code-gutter">
                {here.map(({ client }) => (
                  <b key={client} style={{ color: laneColour(trace, client) }}>
                    {shorten(client, MOST_TAG_LETTERS)}
                  </b>
                ))}
              </span>
              <span className="own-number">{each.number}</span>
              <Tokens line={each} />
              {failure !== undefined && <samp>{failure}</samp>}
            </div>
          )
        })}
      </div>
      {shown.length < lines.length && (
        <p className="own-aside">
          {fill(text.someLines, { from: first + 1, to: first + shown.length, count: lines.length })}
        </p>
      )}
    </div>
  )
}
