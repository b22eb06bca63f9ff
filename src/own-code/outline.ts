import * as v from 'valibot'
import {
  cluster,
  configured,
  independentMasters,
  singleNode,
  withReplicas,
  withSentinels,
  type Topology,
} from '../scenario/topology.ts'

/** The name of the process, and of the lane, in which `verify` runs. */
export const VERIFIER = 'verify'

/** What one file may ask for. docs/reference/own-code.md states these. */
export const OUTLINE_LIMITS = {
  clients: 100,
  params: 50,
  nodes: 16,
  nameLetters: 40,
  titleLetters: 200,
  ms: 86_400_000,
}
const DEFAULT_DOWN_AFTER_MS = 1000

const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max))
const duration = whole(1, OUTLINE_LIMITS.ms)
const config = v.optional(v.record(v.string(), v.union([v.string(), v.number()])))
const TopologySchema = v.variant('kind', [
  v.strictObject({ kind: v.literal('single'), config }),
  v.strictObject({ kind: v.literal('replicas'), count: whole(0, OUTLINE_LIMITS.nodes), config }),
  v.strictObject({ kind: v.literal('independent'), count: whole(1, OUTLINE_LIMITS.nodes), config }),
  v.strictObject({ kind: v.literal('sentinel'), downAfterMs: v.optional(duration), config }),
  v.strictObject({ kind: v.literal('cluster'), nodeTimeoutMs: v.optional(duration), config }),
])
const ParamsSchema = v.record(v.string(), v.pipe(v.number(), v.finite()))

export const OutlineSchema = v.strictObject({
  /** The file, as its user named it. */
  path: v.string(),
  title: v.string(),
  topology: TopologySchema,
  params: ParamsSchema,
  clients: v.array(v.string()),
  hasVerify: v.boolean(),
  limitMs: duration,
})

/** A definition without its functions. It is enough to judge and draw a run, and cannot start one. */
export type Outline = v.InferOutput<typeof OutlineSchema>

function serversOf(topology: Outline['topology']): Topology {
  switch (topology.kind) {
    case 'single':
      return singleNode()
    case 'replicas':
      return withReplicas(topology.count)
    case 'independent':
      return independentMasters(topology.count)
    case 'sentinel':
      return withSentinels(topology.downAfterMs ?? DEFAULT_DOWN_AFTER_MS)
    case 'cluster':
      return cluster({ nodeTimeoutMs: topology.nodeTimeoutMs })
  }
}

export function topologyOf({ topology }: Pick<Outline, 'topology'>): Topology {
  const settings = Object.entries(topology.config ?? {}).map(
    ([name, value]) => [name, String(value)] as const,
  )
  return configured(serversOf(topology), Object.fromEntries(settings))
}
