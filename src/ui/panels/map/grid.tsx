import { useContext, useState, type KeyboardEvent, type ReactNode } from 'react'
import type { Params, ParamSpec } from '../../../scenario/scenario.ts'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import { OutcomeMark } from '../../parts/outcome-mark.tsx'
import { formatParam } from '../../text/size.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import type { MapAxis } from './axes.ts'
import { en } from './text.en.ts'
import { cellKey, cellLimitMsOf, type CellOutcome, type SafetyMap } from './use-map.ts'
import { zh } from './text.zh.ts'

const MOVES: Readonly<Record<string, readonly [columns: number, rows: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
}

function tickOf(name: string, value: number, spec: ParamSpec, text: typeof en): string {
  const { unit } = spec
  if (unit === 'switch') return value === 1 ? text.on : text.off
  if (unit === 'bytes' || unit === 'ratio') return formatParam(name, value, spec)
  if (unit === 'ms') return value < 0 ? `−${formatMs(-value)}` : formatMs(value)
  const notation = value % 100 === 0 || value >= 10_000 ? 'compact' : 'standard'
  const figure = value.toLocaleString('en-US', { notation, maximumSignificantDigits: 4 })
  return unit === 'perSecond' ? `${figure} /s` : figure
}

export function CellMark({ outcome }: { outcome: CellOutcome }): ReactNode {
  return <OutcomeMark mark={outcome === 'tooLong' ? 'pending' : outcome} />
}

export function outcomeWords(outcome: CellOutcome | undefined, map: SafetyMap, text: typeof en): string {
  return outcome ? fill(text.outcomes[outcome], { limitMs: cellLimitMsOf(map.setup) }) : text.notRun
}

interface Props {
  readonly map: SafetyMap
  /** Those of the run that is open. */
  readonly params: Params
  readonly onOpen: (column: number, row: number) => void
}

export function Grid({ map, params, onOpen }: Props): ReactNode {
  const text = useText({ en, zh })
  const { x, y, cells, setup } = map
  const labels = setup.scenario.text[useContext(LanguageContext)].params
  const [focusedKey, setFocusedKey] = useState<string>()
  const open = [x.values.indexOf(params[x.name]!), y.values.indexOf(params[y.name]!)] as const
  const tabStop = focusedKey ?? cellKey(Math.max(0, open[0]), Math.max(0, open[1]))
  const ticksOf = ({ name, values }: MapAxis): string[] =>
    values.map((value) => tickOf(name, value, setup.scenario.params[name]!, text))
  const [xTicks, yTicks] = [ticksOf(x), ticksOf(y)]

  function onKeyDown(event: KeyboardEvent<HTMLElement>, column: number, row: number): void {
    const move = MOVES[event.key]
    if (event.altKey || event.metaKey || (!move && event.key !== 'Enter' && event.key !== ' ')) return
    event.preventDefault()
    if (!move) return onOpen(column, row)
    const within = (at: number, { values }: MapAxis): number => Math.max(0, Math.min(values.length - 1, at))
    const key = cellKey(within(column + move[0], x), within(row + move[1], y))
    event.currentTarget.closest('table')!.querySelector<HTMLElement>(`[data-cell="${key}"]`)!.focus()
  }

  function cellAt(column: number, row: number): ReactNode {
    const key = cellKey(column, row)
    const outcome = cells.get(key)
    const words = fill(text.cell, {
      xLabel: labels[x.name]!,
      x: xTicks[column]!,
      yLabel: labels[y.name]!,
      y: yTicks[row]!,
      outcome: outcomeWords(outcome, map, text),
    })
    return (
      <td
        key={key}
        role="gridcell"
        className="map-cell"
        data-cell={key}
        data-outcome={outcome}
        aria-label={words}
        title={words}
        aria-selected={key === cellKey(...open)}
        tabIndex={key === tabStop ? 0 : -1}
        onFocus={() => setFocusedKey(key)}
        onBlur={() => setFocusedKey(undefined)}
        onClick={() => onOpen(column, row)}
        onKeyDown={(event) => onKeyDown(event, column, row)}
      >
        {outcome && <CellMark outcome={outcome} />}
      </td>
    )
  }

  return (
    <div className="map-plot">
      <p className="map-axis">↑ {labels[y.name]}</p>
      <table role="grid" aria-label={text.heading} aria-busy={map.running !== undefined}>
        <tbody>
          {yTicks
            .map((tick, row) => (
              <tr key={row}>
                <th scope="row">{tick}</th>
                {xTicks.map((_, column) => cellAt(column, row))}
              </tr>
            ))
            .reverse()}
        </tbody>
        <tfoot>
          <tr>
            <td />
            {xTicks.map((tick, column) => (
              <th key={column} scope="col">
                {tick}
              </th>
            ))}
          </tr>
        </tfoot>
      </table>
      <p className="map-axis">{labels[x.name]} →</p>
    </div>
  )
}
