import { memo, useContext, type ReactNode } from 'react'
import { fill, formatValue } from '../../../scenario/text/phrase.ts'
import { formatAddress } from '../../address/address.ts'
import { OutcomeMark } from '../../parts/outcome-mark.tsx'
import type { RunView } from '../../run-view.ts'
import { outcomeOf } from '../../runs/finished-run.ts'
import { usePage, usePageStore } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const Verdict = memo(function Verdict({ run }: { run: RunView }): ReactNode {
  const text = useText({ en, zh })
  const address = usePage((state) => state.address)
  const { seek } = usePageStore()
  const { judgement, narrator } = run
  const [violation] = judgement.violations
  const outcome = outcomeOf(judgement)
  const title = <Prose>{narrator.title}</Prose>
  return (
    <section className="verdict" data-verdict={judgement.verdict} data-outcome={outcome}>
      <h2>
        <OutcomeMark mark={outcome} />{' '}
        {violation ? (
          <a
            href={formatAddress({ ...address, t: String(violation.atUs / 1000) })}
            title={fill(text.goToViolation, { atMs: violation.atUs / 1000 })}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey || event.shiftKey) return
              event.preventDefault()
              seek(violation.atUs)
            }}
          >
            {title}
          </a>
        ) : (
          title
        )}
      </h2>
      <p>
        <Prose>{narrator.detail}</Prose>
      </p>
      {narrator.stalled && (
        <p className="notice">
          <Prose>{narrator.stalled}</Prose>
        </p>
      )}
      {judgement.reachedLimit && judgement.reason?.key !== 'unknown.cut-short' && (
        <p className="notice">{fill(text.neverRecovered, { endMs: run.trace.data.endUs / 1000 })}</p>
      )}
      {run.setup.faults.length > 0 && !('ownCode' in run.setup.source) && (
        <p className="verdict-faults">{fill(text.withFaults, { count: run.setup.faults.length })}</p>
      )}
      {run.setup.settings && <p className="verdict-faults">{text.withSettings}</p>}
      {judgement.hadSplitElection && <p className="notice">{text.splitElection}</p>}
    </section>
  )
})

export function Metrics({ run }: { run: RunView }): ReactNode {
  const text = useText({ en, zh })
  const labels = run.setup.scenario.text[useContext(LanguageContext)].metrics
  return (
    <dl className="metrics" aria-label={text.metrics}>
      {Object.entries(run.judgement.metrics).map(([name, value]) => (
        <div key={name}>
          <dt>{labels[name]}</dt>
          <dd>{formatValue(name, value)}</dd>
        </div>
      ))}
    </dl>
  )
}
