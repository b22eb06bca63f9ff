import './command-line.css'
import { Fragment, type ReactNode } from 'react'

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
