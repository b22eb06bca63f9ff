import { useState, type ReactNode } from 'react'
import { loadScenario } from '../../../../catalogue/index.ts'
import { InputError } from '../../../../scenario/input-error.ts'
import { resolveSetup } from '../../../../scenario/setup.ts'
import { fill, formatMs } from '../../../../scenario/text/phrase.ts'
import { routeOf, type Address } from '../../../address/address.ts'
import { Refusal } from '../../../panels/faults/refusal.tsx'
import { attempt } from '../../../parts/attempt.ts'
import { useText } from '../../../text/language.ts'
import { chosenPanels, panelsAt, type Panel } from '../options.ts'
import type { ReadyNotice } from '../protocol.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface ChoiceProps {
  readonly label: string
  /** Undefined stands for the option whose value is empty. */
  readonly value: string | undefined
  readonly options: readonly (readonly [value: string, label: string])[]
  readonly onChange: (value: string | undefined) => void
}

export function Choice({ label, value = '', options, onChange }: ChoiceProps): ReactNode {
  return (
    <label className="embedding-choice">
      <span>{label}</span>
      <select value={value} onChange={({ target }) => onChange(target.value || undefined)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  )
}

interface TickProps {
  readonly label: string
  readonly isOn: boolean
  readonly isLocked?: boolean
  readonly onChange: (isOn: boolean) => void
}

export function Tick({ label, isOn, isLocked, onChange }: TickProps): ReactNode {
  return (
    <label className="embedding-tick">
      <input
        type="checkbox"
        checked={isOn}
        disabled={isLocked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  )
}

const BEAT_LETTERS = 60

interface Props {
  /** As the dialog was opened. */
  readonly opened: Address
  readonly address: Address
  /** What the preview last said of its run. */
  readonly ready?: ReadyNotice
  readonly onChange: (changes: Partial<Address>) => void
}

function PanelTicks({ address, onChange }: Props): ReactNode {
  const text = useText({ en, zh })
  const { allowed, usual } = panelsAt(address)
  const chosen = chosenPanels(address)

  function set(panel: Panel, isOn: boolean): void {
    const panels = allowed.filter((each) => (each === panel ? isOn : chosen.includes(each))).join()
    onChange({ panels: panels === usual.join() ? undefined : panels })
  }

  return (
    <fieldset>
      <legend>{text.panelsLabel}</legend>
      {allowed.map((panel) => (
        <Tick
          key={panel}
          label={text.panels[panel]}
          isOn={chosen.includes(panel)}
          isLocked={chosen.join() === panel}
          onChange={(isOn) => set(panel, isOn)}
        />
      ))}
    </fieldset>
  )
}

/** A variant that cannot run with the user's values and faults is refused, so that no snippet holds it. */
function VariantChoice(props: Props & { scenarioId: string; variant?: string }): ReactNode {
  const text = useText({ en, zh })
  const { address, ready, onChange } = props
  const [refusal, setRefusal] = useState<InputError>()

  async function pick(variant: string | undefined): Promise<void> {
    const scenario = await loadScenario(props.scenarioId)
    const setup = attempt(() => resolveSetup(scenario, { ...address, variant }))
    setRefusal(setup instanceof InputError ? setup : undefined)
    if (!(setup instanceof InputError)) onChange({ variant, t: undefined })
  }

  return (
    <>
      <Choice
        label={text.variant}
        value={props.variant}
        options={ready?.variants.map(({ id, name }) => [id, name]) ?? []}
        onChange={(chosen) => void pick(chosen)}
      />
      {refusal && <Refusal error={refusal} of="variant" />}
    </>
  )
}

/** The options that end up in the embed's address. */
export function AddressFields(props: Props): ReactNode {
  const text = useText({ en, zh })
  const { opened, address, ready, onChange } = props
  const variant = address.variant ?? ready?.variants[0]?.id
  const route = routeOf({ path: address.path, params: {} })
  const moments = new Map([
    ['', text.opening],
    ['0', text.start],
  ])
  if (opened.t && variant === (opened.variant ?? ready?.variants[0]?.id)) {
    moments.set(opened.t, fill(text.cursor, { atMs: Number(opened.t) }))
  }
  for (const { ms, text: said } of ready && ready.variant === variant ? ready.beats : []) {
    const brief = said.length > BEAT_LETTERS ? `${said.slice(0, BEAT_LETTERS)}…` : said
    if (!moments.has(String(ms))) moments.set(String(ms), `${formatMs(ms)} · ${brief}`)
  }
  return (
    <>
      <PanelTicks {...props} />
      {'scenarioId' in route && <VariantChoice {...props} scenarioId={route.scenarioId} variant={variant} />}
      <Choice
        label={text.moment}
        value={address.t}
        options={[...moments]}
        onChange={(t) => onChange({ t })}
      />
      <Choice
        label={text.language}
        value={address.lang}
        options={[
          ['', text.readers],
          ['en', 'English'],
          ['zh', '中文'],
        ]}
        onChange={(lang) => onChange({ lang })}
      />
      <Choice
        label={text.theme}
        value={address.theme === 'light' ? undefined : address.theme}
        options={[
          ['', text.light],
          ['dark', text.dark],
          ['auto', text.readers],
        ]}
        onChange={(theme) => onChange({ theme })}
      />
      <Tick
        label={text.autoplay}
        isOn={address.autoplay === '1'}
        onChange={(isOn) => onChange({ autoplay: isOn ? '1' : undefined })}
      />
    </>
  )
}
