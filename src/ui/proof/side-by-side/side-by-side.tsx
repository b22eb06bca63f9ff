import type { Check } from '../../../validate/compare.ts'
import type { RunView } from '../../run-view.ts'

interface Props {
  readonly model: RunView
  readonly real: RunView
  readonly checks: readonly Check[]
  readonly realLabel: string
}

export function SideBySide({ checks }: Props) {
  return (
    <table>
      <tbody>
        {checks.map(({ name, model, real }) => (
          <tr key={name}>
            <th>{name}</th>
            <td>{model}</td>
            <td>{real}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
