import { FILE_SETTINGS } from '../../redis/config/config.ts'
import { startUpSettings } from '../../scenario/server-settings.ts'
import { planOf, type Setup } from '../../scenario/setup.ts'
import { fill, type Language } from '../../scenario/text/phrase.ts'
import type { NodeSpec, Topology } from '../../scenario/topology.ts'
import { lackingFor, ownSettingsOf, paramOf, userSettingOf } from '../../scenario/user-settings.ts'
import type { ConfigLine, UserConfig, Why } from './read-config.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const TEXTS = { en, zh }
/** What a Sentinel sends to a data node. */
const NEEDED_BY_SENTINEL = /^(auth|client|config|exec|info|multi|ping|publish|slaveof|subscribe) /i

/** What a user's configuration did to one run. */
export interface Review {
  readonly applied: readonly string[]
  /** What matters most comes first. */
  readonly remarks: readonly Remark[]
}

export interface Remark {
  readonly why: Why
  readonly reason: string
  /** False if these lines took effect all the same. */
  readonly hasNoEffect: boolean
  readonly lines: readonly Pick<ConfigLine, 'file' | 'line' | 'name'>[]
}

type Lot = Pick<ConfigLine, 'why' | 'values'>
type Overruling = (name: string, value: string) => Lot | undefined

const TAKE_EFFECT: readonly (Why | undefined)[] = [undefined, 'secret-name', 'needed-by-sentinel']

/** A scenario's own settings and parameters win, and so do a script's `@config` lines. */
function overrulingIn(setup: Setup, topology: Topology, language: Language): Overruling {
  const { scenario, source, params } = setup
  const own = 'scenarioId' in source ? ownSettingsOf(scenario, params) : new Set<string>()
  if ('ownCode' in source)
    for (const name of Object.keys(scenario.variants.default!.plan(params).topology.nodes[0]!.config ?? {}))
      own.add(FILE_SETTINGS.get(name)?.name ?? name)
  const ofScript = planOf(setup).script?.config ?? []
  return (name, value) => {
    const param = paramOf(scenario, name)
    if (param) {
      const { min, max } = scenario.params[param]!
      const values = { label: scenario.text[language].params[param]!, param, value: params[param]!, min, max }
      return params[param] === Number(value) ? undefined : { why: 'parameter', values }
    }
    const setting = FILE_SETTINGS.get(name)
    const isSet = ofScript.some((line) => FILE_SETTINGS.get(line.name) === setting)
    if (!setting || !(own.has(name) || isSet)) return undefined
    const hasIt = (node: NodeSpec): boolean => {
      const given = Object.entries(startUpSettings(topology, node))
      const [, text = setting.initial] = given.findLast(([each]) => FILE_SETTINGS.get(each) === setting) ?? []
      return setting.normalise(text, setting.initial) === value
    }
    if (topology.nodes.every(hasIt)) return undefined
    if (own.has(name)) return { why: 'scenario' }
    return name === 'rename-command' ? undefined : { why: 'script' }
  }
}

function lotOf(line: ConfigLine, topology: Topology, overruling: Overruling | undefined): Lot {
  if (!line.setting) return line
  const { name, value } = userSettingOf(line.setting)
  const lacking = lackingFor(topology, name)
  if (lacking) return { why: `no-${lacking}` as Why }
  if (name === 'rename-command' && topology.sentinels && NEEDED_BY_SENTINEL.test(value))
    return { why: 'needed-by-sentinel' }
  return overruling?.(name, value) ?? line
}

/** Only servers that run no scenario are given secrets. */
function withoutSecret(setting: string): string {
  return setting.replace(/^(requirepass|masterauth|sentinel \S+pass|rename-command \S+) (?!""$).*/, '$1 …')
}

/** `run` is a setup, or the topology of servers that run no scenario. */
export function reviewOf({ lines }: UserConfig, run: Setup | Topology, language: Language): Review {
  const topology = 'nodes' in run ? run : planOf(run).topology
  const overruling = 'nodes' in run ? undefined : overrulingIn(run, topology, language)
  const applied = new Set<string>()
  const remarks = new Map<string, Remark & { lines: Remark['lines'][number][] }>()
  for (const each of lines) {
    const { why, values } = lotOf(each, topology, overruling)
    const hasNoEffect = !TAKE_EFFECT.includes(why)
    if (!hasNoEffect) applied.add('nodes' in run ? withoutSecret(each.setting!) : each.setting!)
    if (!why) continue
    const reason = fill(TEXTS[language].why[why], values)
    if (!remarks.has(reason)) remarks.set(reason, { why, reason, hasNoEffect, lines: [] })
    remarks.get(reason)!.lines.push({ file: each.file, line: each.line, name: each.name })
  }
  const rank = ({ why }: Remark): number => Object.keys(en.why).indexOf(why)
  return {
    applied: [...applied],
    remarks: [...remarks.values()].sort((one, other) => rank(one) - rank(other)),
  }
}
