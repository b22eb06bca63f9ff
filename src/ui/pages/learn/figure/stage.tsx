import { useContext, type ReactNode } from 'react'
import type { Setup } from '../../../../scenario/setup.ts'
import { formatValue } from '../../../../scenario/text/phrase.ts'
import { Refusal } from '../../../panels/faults/refusal.tsx'
import { Keys } from '../../../panels/keys/keys.tsx'
import { Parameters } from '../../../panels/parameters/parameters.tsx'
import { OutcomeMark } from '../../../parts/outcome-mark.tsx'
import { useChoice } from '../../../parts/use-choice.ts'
import type { Framing, PictureProps, RunView } from '../../../run-view.ts'
import { outcomeOf } from '../../../runs/finished-run.ts'
import { variantNames } from '../../../runs/variant-names.ts'
import { usePage } from '../../../store.ts'
import { LanguageContext, useText } from '../../../text/language.ts'
import { Prose } from '../../../text/prose.tsx'
import { Crash } from '../../frame/boundary.tsx'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import type { Exhibit } from './figure-frame.tsx'
import type { FigureRun } from './use-figure-run.ts'

// What a walkthrough and a challenge both have: the controls, the picture and the outcome.

/** The whole of a run, in the figure's lanes, unless a change of variant has taken one of those away. */
export function wholeFraming({ lanes, parts }: Exhibit, { trace: { data } }: RunView): Framing {
  const isThere = (lane: string): boolean =>
    data.lanes.some(({ name, kind }) => name === lane || `${kind}s` === lane)
  return {
    lanes: lanes?.every(isThere) ? lanes : undefined,
    parts,
    fromUs: 0,
    toUs: data.endUs,
    hidesFuture: false,
  }
}

function VariantChoice({ variants, setup }: { variants: readonly string[]; setup: Setup }): ReactNode {
  const text = useText({ en, zh }).figure
  const names = variantNames(
    setup.scenario,
    usePage((state) => state.address),
    useContext(LanguageContext),
  )
  const [ask, refusal] = useChoice(setup)
  return (
    <div className="variants" role="group" aria-label={text.variants}>
      {variants.map((variant) => (
        <button
          key={variant}
          className="button"
          data-variant={variant}
          aria-pressed={variant === setup.variant}
          onClick={() => variant !== setup.variant && ask({ variant })}
        >
          {names.find(({ id }) => id === variant)!.name}
        </button>
      ))}
      {refusal && <Refusal error={refusal} of="variant" />}
    </div>
  )
}

export function Controls({
  exhibit,
  setup,
  isLocked,
}: {
  exhibit: Exhibit
  setup: Setup
  isLocked?: boolean
}): ReactNode {
  const { variants, controls } = exhibit
  return (
    variants.length + controls.length > 0 && (
      <fieldset className="figure-controls" disabled={isLocked}>
        {variants.length > 0 && <VariantChoice variants={variants} setup={setup} />}
        {controls.length > 0 && <Parameters setup={setup} only={controls} />}
      </fieldset>
    )
  )
}

interface CanvasProps extends Pick<PictureProps, 'cursorUs' | 'onSeek' | 'framing'> {
  readonly exhibit: Exhibit
  readonly shown: FigureRun
}

export function Canvas({ exhibit, shown: { kit, run, error }, ...props }: CanvasProps): ReactNode {
  if (error) return <Crash error={error} />
  return (
    <div className="figure-canvas">
      <kit.Picture run={run} {...props} />
      {exhibit.showsKeys && <Keys run={run} {...props} />}
    </div>
  )
}

/** The checker's verdict and the chosen metrics, in the scenario's own words. */
export function Outcome({
  exhibit,
  run,
  showsVerdict,
}: {
  exhibit: Exhibit
  run: RunView
  showsVerdict: boolean
}): ReactNode {
  const labels = run.setup.scenario.text[useContext(LanguageContext)].metrics
  const { allControls } = useText({ en, zh }).figure
  const { judgement, narrator } = run
  // The reason for an unknown verdict may say to change any parameter.
  const aside = judgement.verdict === 'unknown' ? allControls : narrator.stalled
  return (
    <>
      {showsVerdict && (
        <p className="figure-verdict" data-verdict={judgement.verdict}>
          <OutcomeMark mark={outcomeOf(judgement)} />{' '}
          <b>
            <Prose>{narrator.title}</Prose>
          </b>{' '}
          <Prose>{[narrator.detail, aside].join(' ')}</Prose>
        </p>
      )}
      {exhibit.metrics.length > 0 && (
        <dl className="metrics">
          {exhibit.metrics.map((name) => (
            <div key={name}>
              <dt>{labels[name]}</dt>
              <dd>{formatValue(name, judgement.metrics[name] ?? null)}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  )
}
