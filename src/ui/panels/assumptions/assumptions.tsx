import './assumptions.css'
import { useMemo, type ReactNode } from 'react'
import { FILE_SETTINGS } from '../../../redis/config/config.ts'
import {
  nodeSettings,
  REAL_ONLY_SETTINGS,
  sentinelSettings,
  startUpSettings,
  type Departure,
  type Reason,
} from '../../../scenario/server-settings.ts'
import { planOf, type Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Topology } from '../../../scenario/topology.ts'
import { useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface AssumptionRow extends Omit<Departure, 'reason'> {
  readonly reason: Reason | 'scenario' | 'script'
  /** Left out if every node has it. */
  readonly nodes?: readonly string[]
}

/** What these servers start with, in both worlds, that a stock one does not. */
export function changedSettings(topology: Topology, isScript: boolean): AssumptionRow[] {
  const { nodes, sentinels } = topology
  const rows = new Map<string, AssumptionRow & { nodes: string[] }>()
  for (const node of nodes) {
    for (const [name, value] of Object.entries(startUpSettings(topology, node))) {
      const setting = FILE_SETTINGS.get(name.toLowerCase())
      if (!setting || setting.normalise(value, setting.initial) === setting.initial) continue
      const usual = nodeSettings(topology).find((each) => each.name === name && each.value === value)
      const reason = usual?.reason ?? (isScript ? 'script' : 'scenario')
      const key = `${name} ${value}`
      if (!rows.has(key)) rows.set(key, { name, value, stock: setting.initial, reason, nodes: [] })
      rows.get(key)!.nodes.push(node.name)
    }
  }
  return [
    ...[...rows.values()].map((row) =>
      row.nodes.length < nodes.length ? row : { ...row, nodes: undefined },
    ),
    ...(sentinels ? sentinelSettings(sentinels) : []).filter(({ value, stock }) => value !== stock),
  ]
}

/** The settings that only real servers get, by their reason. */
export function realOnlySettings(
  { cluster, sentinels }: Topology,
  isConfined: boolean,
): Map<Reason, Pick<Departure, 'name' | 'stock'>[]> {
  const applies = { all: true, cluster, sentinel: sentinels, script: isConfined }
  const groups = new Map<Reason, Pick<Departure, 'name' | 'stock'>[]>()
  for (const { name, stock, reason, on } of REAL_ONLY_SETTINGS)
    if (applies[on]) groups.set(reason, [...(groups.get(reason) ?? []), { name, stock }])
  return groups
}

function SettingRow({ row: { name, value, stock, reason, nodes } }: { row: AssumptionRow }): ReactNode {
  const text = useText({ en, zh })
  return (
    <tr>
      <th scope="row">
        <code>{name}</code> {nodes && fill(text.only, { nodes: nodes.join(', ') })}
      </th>
      <td data-label={text.columns.value}>
        <code>{value || '""'}</code>
      </td>
      <td data-label={text.columns.stock}>
        <code>{stock || '""'}</code>
      </td>
      <td>
        <Prose>{text.reasons[reason]}</Prose>
      </td>
    </tr>
  )
}

/** Where a run's servers and client are not what a reader has in production. */
export function Assumptions({ setup }: { setup: Setup }): ReactNode {
  const text = useText({ en, zh })
  const {
    topology,
    script,
    confinement,
    processes,
    userSettings = [],
  } = useMemo(() => planOf(setup), [setup])
  if (topology.nodes.length === 0) return null
  const rows = changedSettings(topology, script !== undefined).map((row): AssumptionRow =>
    userSettings.some(
      ({ name, value }) =>
        name.replace('sentinel ', '') === row.name && (value === row.value || row.name === 'rename-command'),
    )
      ? { ...row, reason: 'user' }
      : row,
  )
  const notes = [...text.clientNotes, ...(topology.sentinels ? [text.sentinelNote] : [])]
  return (
    <div className="assumptions">
      <details>
        <summary>{text.servers}</summary>
        {rows.length > 0 && (
          <table>
            <thead>
              <tr>
                {Object.values(text.columns).map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <SettingRow key={`${row.name} ${row.value}`} row={row} />
              ))}
            </tbody>
          </table>
        )}
        {topology.sentinels && <p>{text.acquainted}</p>}
        <p>{text.realOnly}</p>
        <ul>
          {[...realOnlySettings(topology, confinement !== undefined)].map(([reason, settings]) => (
            <li key={reason}>
              <div className="assumptions-names">
                {settings.map(({ name, stock }) => (
                  <code key={name}>
                    <b>{name}</b> ({stock || '""'})
                  </code>
                ))}
              </div>
              <Prose>{text.reasons[reason]}</Prose>
            </li>
          ))}
        </ul>
      </details>
      {/* Processes run a real library. */}
      <details hidden={processes !== undefined}>
        <summary>{text.client}</summary>
        {notes.map((note) => (
          <p key={note}>
            <Prose>{note}</Prose>
          </p>
        ))}
      </details>
    </div>
  )
}
