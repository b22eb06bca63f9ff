import { useContext, type ReactNode } from 'react'
import type { Setup } from '../../../scenario/setup.ts'
import { formatValue } from '../../../scenario/text/phrase.ts'
import { OutcomeMark } from '../../parts/outcome-mark.tsx'
import type { RunsState } from '../../runs/comparison.ts'
import { variantNames } from '../../runs/variant-names.ts'
import { en as pageEn } from '../../pages/scenario/text.en.ts'
import { zh as pageZh } from '../../pages/scenario/text.zh.ts'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './variant-table.css'

/** Every variant's metrics under the same seed, parameters and faults. A row fills in when its run ends. */
export function VariantTable({ setup, runs }: { setup: Setup; runs: RunsState }): ReactNode {
  const { table } = useText({ en, zh })
  const { outcomes } = useText({ en: pageEn, zh: pageZh })
  const language = useContext(LanguageContext)
  const words = setup.scenario.text[language]
  const params = usePage(({ address }) => address.params)
  const rows = variantNames(setup.scenario, { params, settings: setup.settings }, language).map(
    ({ id, name }) => ({
      variant: id,
      name,
      mark: runs.outcomes[id] ?? ('pending' as const),
    }),
  )
  // Every variant gets the same requests.
  const columns = Object.entries(words.metrics).filter(([name]) => name !== 'requests')
  return (
    <div className="variant-table" role="region" aria-label={table.title} tabIndex={0}>
      <table>
        <caption>{table.title}</caption>
        <thead>
          <tr>
            <th scope="col">{table.variant}</th>
            {columns.map(([name, label]) => (
              <th key={name} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ variant, name, mark }) => (
            <tr key={variant} aria-current={variant === setup.variant || undefined}>
              <th scope="row" title={outcomes[mark]}>
                <OutcomeMark mark={mark} /> {name}
                <span className="visually-hidden">: {outcomes[mark]}</span>
              </th>
              {columns.map(([metric]) => {
                const value = runs.metrics?.[variant]?.[metric] ?? null
                return (
                  <td key={metric} data-quiet={!value || undefined}>
                    {formatValue(metric, value)}
                  </td>
                )
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
