import './config-panel.css'
import { useContext, useMemo, useState, type ReactNode } from 'react'
import { InputError } from '../../../scenario/input-error.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { checkSettings, keptBy, readUserConfig, type UserConfig } from '../../../source/config/read-config.ts'
import { reviewOf, type Remark, type Review } from '../../../source/config/review.ts'
import { en as reviewEn } from '../../../source/config/text.en.ts'
import { zh as reviewZh } from '../../../source/config/text.zh.ts'
import { isEmbed } from '../../address/address.ts'
import { attempt } from '../../parts/attempt.ts'
import { choose, tryChoice, usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const FILES = ['redis.conf', 'sentinel.conf'] as const
const NONE: readonly string[] = []

/** What was pasted may hold passwords, so it stays in this component. Only `settings` go into the address. */
interface Paste {
  readonly texts: readonly string[]
  /** What the texts said when they were last applied. */
  readonly config?: UserConfig
  /** The address's settings that it belongs to. */
  readonly settingsKey: string
}

function textsOf(settings: readonly string[]): string[] {
  return [false, true].map((isOfSentinel) =>
    settings.filter((line) => line.startsWith('sentinel ') === isOfSentinel).join('\n'),
  )
}

function Remarks({ remarks, hasLines }: { remarks: readonly Remark[]; hasLines: boolean }): ReactNode {
  const text = useText({ en, zh })
  return (
    <ul className="config-remarks">
      {remarks.map(({ why, reason, lines }) => (
        <li key={reason} data-why={why}>
          <Prose>{reason}</Prose>
          <div className="config-names">
            {[...new Map(lines.map((each) => [each.name, each])).values()].map(({ name, file, line }) => (
              <code key={name} title={hasLines ? fill(text.place, { file, line: String(line) }) : undefined}>
                {name}
              </code>
            ))}
          </div>
        </li>
      ))}
    </ul>
  )
}

function Report({
  review: { applied, remarks },
  hasLines,
}: {
  review: Review
  hasLines: boolean
}): ReactNode {
  const text = useText({ en: reviewEn, zh: reviewZh })
  const idle = remarks.filter(({ hasNoEffect }) => hasNoEffect)
  return (
    <div className="config-columns config-report">
      <div>
        <h3>{applied.length > 0 ? text.applied : text.noneApplied}</h3>
        {applied.length > 0 && <pre>{applied.join('\n')}</pre>}
        <Remarks remarks={remarks.filter(({ hasNoEffect }) => !hasNoEffect)} hasLines={hasLines} />
      </div>
      {idle.length > 0 && (
        <div>
          <h3>{text.noEffect}</h3>
          <Remarks remarks={idle} hasLines={hasLines} />
        </div>
      )}
    </div>
  )
}

/** Takes a pasted redis.conf and sentinel.conf, and says what they did to the run. `setup` is absent while a script cannot run. */
export function ConfigPanel({ setup, script }: { setup?: Setup; script?: string }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const settingsKey = usePage(({ address }) => (address.settings ?? NONE).join('\n'))
  const isFull = usePage(({ address }) => !isEmbed(address))
  const settings = useMemo(() => (settingsKey === '' ? NONE : settingsKey.split('\n')), [settingsKey])
  const [last, setPaste] = useState<Paste>()
  const paste = last?.settingsKey === settingsKey ? last : { texts: textsOf(settings), settingsKey }
  const [refusal, setRefusal] = useState<InputError>()
  const [startsOpen] = useState(settings.length > 0)
  const config = useMemo(
    () => paste.config ?? attempt(() => checkSettings(settings)),
    [paste.config, settings],
  )
  const review = useMemo(
    () =>
      config instanceof InputError || config.lines.length === 0
        ? undefined
        : setup && reviewOf(config, setup, language),
    [config, setup, language],
  )
  const problem = refusal ?? (config instanceof InputError ? config : undefined)

  function apply(texts: readonly string[]): void {
    const files = FILES.map((name, at) => ({ name, text: texts[at]! }))
    const read = attempt(() => readUserConfig(files, keptBy(script)))
    if (read instanceof InputError) return setRefusal(read)
    const changes = { settings: read.settings }
    const refused = setup && script === undefined ? tryChoice(setup.scenario, changes) : undefined
    if (script !== undefined) choose(changes)
    setRefusal(refused)
    if (!refused) setPaste({ texts, config: read, settingsKey: read.settings.join('\n') })
  }

  return (
    <details className="card config" open={startsOpen}>
      <summary>
        <h2>{text.title}</h2>
      </summary>
      {isFull && (
        <form
          onSubmit={(event) => {
            event.preventDefault()
            apply(paste.texts)
          }}
        >
          <p>
            <Prose>{text.lead}</Prose>
          </p>
          <div className="config-columns">
            {FILES.map((name, at) => (
              <label key={name}>
                <code>{name}</code>
                <textarea
                  rows={6}
                  wrap="off"
                  spellCheck={false}
                  autoComplete="off"
                  autoCapitalize="off"
                  value={paste.texts[at]}
                  onChange={({ target }) => setPaste({ ...paste, texts: paste.texts.with(at, target.value) })}
                />
              </label>
            ))}
          </div>
          <div className="config-actions">
            <button className="button primary">{text.apply}</button>
            <button
              className="button"
              type="button"
              disabled={settings.length === 0 && paste.texts.join('') === ''}
              onClick={() => apply(['', ''])}
            >
              {text.clear}
            </button>
          </div>
        </form>
      )}
      {problem && (
        <p className="notice" role="alert">
          <Prose>{problem.messageIn(language)}</Prose>
        </p>
      )}
      <div aria-live="polite">
        {review && <Report review={review} hasLines={paste.config !== undefined} />}
      </div>
    </details>
  )
}
