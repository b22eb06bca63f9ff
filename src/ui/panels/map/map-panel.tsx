import './map.css'
import { useContext, useState, type ReactNode } from 'react'
import type { Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { onFirstClick } from '../../parts/first-click.ts'
import { OutcomeMark } from '../../parts/outcome-mark.tsx'
import { useChoice } from '../../parts/use-choice.ts'
import type { RunView } from '../../run-view.ts'
import { outcomeOf } from '../../runs/finished-run.ts'
import { mainStore } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { defaultPair, mappableParams, type AxisPair } from './axes.ts'
import { CellMark, Grid, outcomeWords } from './grid.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { paramsAt, useMap, type CellOutcome, type SafetyMap } from './use-map.ts'

interface Props {
  readonly setup: Setup
  /** The run of `setup`, once it has ended. */
  readonly run?: RunView
}

function OpenRun({ run }: { run: RunView }): ReactNode {
  const text = useText({ en, zh })
  return (
    <div className="map-open">
      <h3 className="card-heading">{text.openRun}</h3>
      <p>
        <OutcomeMark mark={outcomeOf(run.judgement)} />{' '}
        <b>
          <Prose>{run.narrator.title}</Prose>
        </b>
      </p>
      <p>
        <Prose>{run.narrator.stalled ?? run.narrator.detail}</Prose>
      </p>
      <button className="link-button" onClick={() => scrollTo(0, 0)}>
        {text.seeRun} ↑
      </button>
    </div>
  )
}

function Drawn({ map, setup, run }: Props & { map: SafetyMap }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const [ask, refusal] = useChoice(setup)
  const explained = new Set<CellOutcome>(['violated', 'holds', ...map.cells.values()])

  function open(column: number, row: number): void {
    const typed = Object.entries(paramsAt(map, column, row)).map(
      ([name, value]) => [name, String(value)] as const,
    )
    ask({ params: { ...mainStore.getState().address.params, ...Object.fromEntries(typed) } })
  }

  return (
    <div className="map-body">
      <Grid map={map} params={setup.params} onOpen={open} />
      <div className="map-notes">
        <ul className="map-legend">
          {[...explained].map((outcome) => (
            <li key={outcome}>
              <span className="map-cell" data-outcome={outcome}>
                <CellMark outcome={outcome} />
              </span>
              {outcomeWords(outcome, map, text)}
            </li>
          ))}
          <li>
            <span className="map-cell map-ring" />
            {text.openRun}
          </li>
        </ul>
        <p className="map-quiet">{fill(text.oneRun, { seed: String(setup.seed) })}</p>
        {refusal && (
          <p className="notice" role="alert">
            {refusal.messageIn(language)}
          </p>
        )}
        {run && <OpenRun run={run} />}
      </div>
    </div>
  )
}

function MapCard({ setup, run, names }: Props & { names: readonly string[] }): ReactNode {
  const text = useText({ en, zh })
  const labels = setup.scenario.text[useContext(LanguageContext)].params
  const [chosen, setChosen] = useState<AxisPair>()
  const pair = chosen?.every((name) => names.includes(name)) ? chosen : defaultPair(setup)
  const { map, draw, resume, cancel } = useMap(setup, pair)
  const total = map ? map.x.values.length * map.y.values.length : 0

  function pick(axis: number, name: string): void {
    // To pick the other axis's parameter swaps the two.
    const other = name === pair[1 - axis] ? pair[axis]! : pair[1 - axis]!
    setChosen(axis === 0 ? [name, other] : [other, name])
  }

  function chooseAction(): { label: string; act: () => void } {
    if (map?.running) return { label: text.cancel, act: cancel }
    if (map && map.cells.size < total) return { label: text.resume, act: resume }
    return { label: map ? text.redraw : text.draw, act: () => draw(pair) }
  }
  const { label, act } = chooseAction()

  return (
    <section className="card map">
      <header>
        <h2>{text.heading}</h2>
        {[text.across, text.up].map((words, axis) => (
          <label key={axis}>
            <span className="map-quiet">{words}</span>
            <select value={pair[axis]} onChange={({ target }) => pick(axis, target.value)}>
              {names.map((name) => (
                <option key={name} value={name}>
                  {labels[name]}
                </option>
              ))}
            </select>
          </label>
        ))}
        <button className="button" onClick={onFirstClick(act)}>
          {label}
        </button>
        {map && <span className="map-quiet">{fill(text.progress, { done: map.cells.size, total })}</span>}
      </header>
      {map ? <Drawn map={map} setup={setup} run={run} /> : <p className="map-quiet">{text.intro}</p>}
    </section>
  )
}

export function MapPanel(props: Props): ReactNode {
  const names = mappableParams(props.setup)
  return names.length >= 2 && <MapCard {...props} names={names} />
}
