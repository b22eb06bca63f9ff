import './parameters.css'
import { memo, useContext, type ReactNode } from 'react'
import { InputError } from '../../../scenario/input-error.ts'
import { defaultsOf, resolveSetup, SEED, type Setup } from '../../../scenario/setup.ts'
import { countLeading } from '../../../trace/trace.ts'
import { attempt } from '../../parts/attempt.ts'
import { useChoice } from '../../parts/use-choice.ts'
import { usePage, usePageStore, type RunChanges } from '../../store.ts'
import { Refusal } from '../faults/refusal.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { ParameterRow, shownAs, SwitchRow } from './parameter-row.tsx'
import { formatParam } from '../../text/size.ts'
import { sliderValues } from './slider-scale.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface Props {
  readonly setup: Setup
  /** Just these rows, with no heading and no seed. */
  readonly only?: readonly string[]
}

export const Parameters = memo(function Parameters({ setup, only }: Props): ReactNode {
  const text = useText({ en, zh })
  const { scenario, variant, params, seed } = setup
  const labels = scenario.text[useContext(LanguageContext)].params
  const address = usePage((state) => state.address)
  const { choose } = usePageStore()
  const [ask, refusal] = useChoice(setup)
  const { ignores = [] } = scenario.variants[variant]!
  const defaults = defaultsOf(setup)

  function change(changes: RunChanges): InputError | undefined {
    const next = attempt(() => resolveSetup(scenario, { ...address, ...changes }))
    if (next instanceof InputError) return next
    // An address holds plain numbers, however they were typed.
    const plain = Object.keys(changes.params ?? {}).map((name) => [name, String(next.params[name])] as const)
    choose(changes.params ? { params: Object.fromEntries(plain) } : { seed: String(next.seed) })
    return undefined
  }

  return (
    <section className="parameters">
      {!only && (
        <header>
          <h2 className="card-heading">{text.heading}</h2>
          {(address.seed !== undefined || Object.keys(address.params).length > 0) && (
            <button className="link-button" onClick={() => ask({ params: {}, seed: undefined })}>
              {text.reset}
            </button>
          )}
        </header>
      )}
      {refusal && <Refusal error={refusal} of="reset" />}
      {Object.entries(scenario.params).map(([name, spec]) => {
        if (ignores.includes(name) || only?.includes(name) === false) return null
        const value = params[name]!
        const row = {
          name,
          label: labels[name]!,
          value,
          onChange: (typed: string) => change({ params: { ...address.params, [name]: typed } }),
        }
        if (spec.unit === 'switch') return <SwitchRow key={name} {...row} />
        const values = sliderValues(spec, [defaults[name]!])
        return (
          <ParameterRow key={name} {...row} unit={spec.unit} isChanged={name in address.params}>
            {(apply) => (
              <input
                type="range"
                className="slider"
                aria-label={labels[name]}
                aria-valuetext={formatParam(name, value, spec)}
                max={values.length - 1}
                value={countLeading(values.length, (index) => values[index]! < value)}
                onChange={({ target }) => apply(shownAs(spec.unit, values[target.valueAsNumber]!))}
              />
            )}
          </ParameterRow>
        )
      })}
      {!only && (
        <ParameterRow
          name="seed"
          label={text.seed}
          unit="count"
          value={seed}
          isChanged={address.seed !== undefined}
          onChange={(typed) => change({ seed: typed })}
        >
          {(apply) => (
            <button
              className="link-button"
              onClick={() => apply(String(seed < SEED.max ? seed + 1 : SEED.min))}
            >
              {text.nextSeed}
            </button>
          )}
        </ParameterRow>
      )}
    </section>
  )
})
