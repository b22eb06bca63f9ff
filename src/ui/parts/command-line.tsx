import './command-line.css'
import { Fragment, type ReactNode } from 'react'
import { changedParams, optionsOf, shellWord } from '../../scenario/replay.ts'
import type { Setup } from '../../scenario/setup.ts'

/** The command that makes the same run, in parts that are best kept on one line. */
export function commandOf(verb: 'run' | 'validate', setup: Setup): string[] {
  const { scenario, faults } = setup
  const changed = changedParams(setup)
  // Given no value and no fault, `validate` would take the scenario's smaller parameters.
  const isBare = verb === 'validate' && changed.length === 0 && faults.length === 0
  const named = isBare ? Object.keys(scenario.validation.params ?? {}) : changed
  return [
    `npx faultline ${verb} ${scenario.id}`,
    ...optionsOf(setup, named).map((option) => option.map(shellWord).join(' ')),
  ]
}

export function CommandLine({ parts }: { parts: readonly string[] }): ReactNode {
  return (
    <code className="command-line">
      {parts.map((part, index) => (
        <Fragment key={index}>
          {index > 0 && ' '}
          <span>{part}</span>
        </Fragment>
      ))}
    </code>
  )
}
