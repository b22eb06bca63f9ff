import './explore.css'
import { useContext, useEffect, useRef, useState, type ReactNode } from 'react'
import { amountMsOf, type TimedFault } from '../../../faults/fault.ts'
import {
  kindsOutside,
  kindsWithin,
  ONLY_WHEN_ASKED,
  TARGETED_KINDS,
  type FaultScope,
  type TargetedKind,
} from '../../../faults/kinds.ts'
import { unfairReason } from '../../../scenario/fairness.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { messageOf } from '../../../scenario/input-error.ts'
import { fill, type Language } from '../../../scenario/text/phrase.ts'
import { onFirstClick } from '../../parts/first-click.ts'
import type { Outcomes } from '../../runs/comparison.ts'
import { choose } from '../../store.ts'
import { LanguageContext, useNamer, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { nameOf } from '../faults/fault-marks.tsx'
import { en as faultsEn } from '../faults/text.en.ts'
import { zh as faultsZh } from '../faults/text.zh.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { budgetOf, hasProcesses, openFinding, runKeyOf, useSearch, type Search } from './use-search.ts'

function listKinds(kinds: readonly FaultScope[], language: Language): string {
  return new Intl.ListFormat(language).format(
    kindsWithin(kinds).map((kind) => ({ en, zh })[language].kinds[kind]),
  )
}

/** How a search is going, or how it ended. */
function SearchNews({
  progress,
  ending,
  runOnce = [],
  refused,
  setup,
}: Search & { setup: Setup }): ReactNode {
  const namer = useNamer(setup)
  const text = useText({ en, zh })
  const faultText = useText({ en: faultsEn, zh: faultsZh })
  const language = useContext(LanguageContext)
  const { runs, violated, unknown, kinds } = progress

  function describe(fault: TimedFault): string {
    const amountMs = amountMsOf(fault) ?? null
    const values = { name: nameOf(fault, faultText, namer), atMs: fault.atMs, amountMs }
    return fill(amountMs === null ? text.fault : text.faultBy, values)
  }

  if (!ending) {
    return violated > 0 ? (
      <>
        {fill(text.shrinking, { runs })}
        <progress aria-hidden />
      </>
    ) : (
      <>
        {fill(text.searching, { runs, budget: budgetOf(setup) })}
        <progress aria-hidden value={runs} max={budgetOf(setup)} />
      </>
    )
  }
  if (ending.kind === 'failed') return fill(text.failed, { reason: messageOf(ending.error, language) })
  if (ending.kind === 'found') {
    const shown = ending.findings.find(({ runKey }) => runKey === runKeyOf(setup)) ?? ending.findings[0]!
    const others = ending.findings.filter((each) => each !== shown)
    return (
      <>
        {fill(text.found, { runs, count: shown.added.length })}
        <ul>
          {shown.added.map((fault, index) => (
            <li key={index}>
              <Prose>{describe(fault)}</Prose>
            </li>
          ))}
        </ul>
        {!shown.hasMargin && `${text.noMargin} `}
        {text.undo}
        {others.length > 0 && (
          <>
            {` ${text.others}`}
            <ul>
              {others.map((finding, index) => (
                <li key={index}>
                  <button className="link-button" onClick={() => openFinding(finding)}>
                    <Prose>{finding.added.map(describe).join(' · ')}</Prose>
                  </button>
                </li>
              ))}
            </ul>
          </>
        )}
      </>
    )
  }
  if (violated > 0) return fill(text.cancelledShrinking, { runs })
  if (kinds.length === 0) return text.noneApplies
  if (runs === 0) return text.cancelledEarly
  return (
    <>
      {ending.kind === 'cancelled' && `${text.cancelled} `}
      {fill(text.nothing, { runs, kinds: listKinds(kinds, language) })}{' '}
      {unknown > 0 && `${fill(text.unknown, { unknown })} `}
      {refused && `${fill(text.refused, { reason: refused.message })} `}
      {runOnce.length > 0 &&
        `${fill(text.runOnce, { clients: new Intl.ListFormat(language).format(runOnce) })} `}
      <b>{text.noProof}</b>
    </>
  )
}

interface Props {
  readonly setup: Setup
  readonly outcomes: Outcomes
}

interface KindsProps {
  readonly setup: Setup
  readonly kinds: readonly TargetedKind[]
  readonly isDisabled: boolean
  readonly onChange: (kinds: TargetedKind[]) => void
}

function KindSwitches({ setup: { scenario }, kinds, isDisabled, onChange }: KindsProps): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const reason = unfairReason(scenario, TARGETED_KINDS, language)
  const toggle = (kind: TargetedKind, isOn: boolean): void =>
    onChange(TARGETED_KINDS.filter((each) => (each === kind ? isOn : kinds.includes(each))))
  return (
    <fieldset
      className="explore-kinds"
      aria-label={fill(text.kindsHeading, { count: kinds.length })}
      disabled={isDisabled}
    >
      {TARGETED_KINDS.map((kind) => (
        <label key={kind}>
          <input
            type="checkbox"
            role="switch"
            checked={kinds.includes(kind)}
            onChange={({ target }) => toggle(kind, target.checked)}
          />
          {text.kinds[kind]}
        </label>
      ))}
      {reason && (
        <p>
          <Prose>
            {fill(text.unfair, {
              kinds: listKinds(scenario.unfair ?? [], language),
              reason,
            })}
          </Prose>
        </p>
      )}
    </fieldset>
  )
}

function AlreadyBroken({ setup, outcomes }: Props): ReactNode {
  const text = useText({ en, zh })
  const { variants } = setup.scenario.text[useContext(LanguageContext)]
  const ids = Object.keys(setup.scenario.variants)
  const variant = ids.find((id) => outcomes[id] === 'holds')
  if (ids.length === 1) return `${text.alreadyBroken} ${text.mendFirst}`
  if (variant === undefined)
    return `${text.alreadyBroken} ${ids.every((id) => outcomes[id]) ? text.noneHolds : ''}`
  return (
    <>
      {text.alreadyBroken} {text.tryInstead}{' '}
      <button className="link-button" onClick={() => choose({ variant })}>
        {variants[variant]!.name}
      </button>
    </>
  )
}

export function Explore({ setup, outcomes }: Props): ReactNode {
  const text = useText({ en, zh })
  const { search, start, cancel } = useSearch(setup)
  const [kinds, setKinds] = useState(() =>
    kindsOutside(setup.scenario.unfair ?? (hasProcesses(setup) ? ONLY_WHEN_ASKED : [])),
  )
  const [showsKinds, setShowsKinds] = useState(false)
  const isSearching = search !== undefined && !search.ending
  const outcome = outcomes[setup.variant]
  // While a run is under way, what was offered for the last one stays, so that a slider makes nothing flicker.
  const [lastOutcome, setLastOutcome] = useState(outcome)
  if (outcome !== undefined && outcome !== lastOutcome) setLastOutcome(outcome)
  const isOffered = lastOutcome !== undefined && lastOutcome !== 'violated' && lastOutcome !== 'failed'
  const canStart = outcome !== undefined && kinds.length > 0

  // A search that succeeds takes its own button away, and its news inherits the focus.
  const news = useRef<HTMLDivElement>(null)
  const hasFound = search?.ending?.kind === 'found'
  useEffect(() => {
    if (hasFound && !isOffered && document.activeElement === document.body)
      news.current!.focus({ preventScroll: true })
  }, [hasFound, isOffered])

  return (
    <section className="explore">
      {isOffered && (
        <div className="explore-actions">
          <button
            className={canStart && !isSearching ? 'button primary' : 'button'}
            aria-disabled={!canStart}
            onClick={onFirstClick(isSearching ? cancel : () => canStart && start(kinds))}
          >
            {isSearching ? text.cancel : text.start}
          </button>
          <button
            className="link-button"
            aria-expanded={showsKinds}
            onClick={() => setShowsKinds(!showsKinds)}
          >
            {fill(text.kindsHeading, { count: kinds.length })}
          </button>
        </div>
      )}
      {isOffered && showsKinds && (
        <KindSwitches setup={setup} kinds={kinds} isDisabled={isSearching} onChange={setKinds} />
      )}
      {!isOffered && !search && (
        <p className="explore-instead">
          {lastOutcome === 'violated' && <AlreadyBroken setup={setup} outcomes={outcomes} />}
          {lastOutcome === 'failed' && text.cannotRun}
        </p>
      )}
      <div ref={news} className="explore-news" role="status" tabIndex={-1} aria-busy={isSearching}>
        {isOffered && kinds.length === 0 ? text.noKinds : search && <SearchNews {...search} setup={setup} />}
      </div>
    </section>
  )
}
