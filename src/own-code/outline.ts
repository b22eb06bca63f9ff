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
import { CodeProblem } from './problem.ts'

/** The name of the process, and of the lane, in which `verify` runs. */
export const VERIFIER = 'verify'

const DEFAULT_LIMIT_MS = 300_000
const DEFAULT_DOWN_AFTER_MS = 1000
const MOST_MS = 86_400_000
const MOST_NODES = 9

const whole = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most))
const config = v.optional(v.record(v.string(), v.union([v.string(), v.number()])))
const TopologySchema = v.variant('kind', [
  v.strictObject({ kind: v.literal('single'), config }),
  v.strictObject({ kind: v.picklist(['replicas', 'independent']), count: whole(MOST_NODES), config }),
  v.strictObject({ kind: v.literal('sentinel'), downAfterMs: v.optional(whole(MOST_MS)), config }),
  v.strictObject({ kind: v.literal('cluster'), nodeTimeoutMs: v.optional(whole(MOST_MS)), config }),
])
const ParamsSchema = v.record(v.string(), v.pipe(v.number(), v.finite()))

const DefinitionSchema = v.strictObject({
  title: v.optional(v.string()),
  topology: TopologySchema,
  params: v.optional(ParamsSchema, {}),
  clients: v.record(v.string(), v.function()),
  verify: v.optional(v.function()),
  limitMs: v.optional(whole(MOST_MS), DEFAULT_LIMIT_MS),
})

export const OutlineSchema = v.strictObject({
  /** The file, as its user named it. */
  path: v.string(),
  title: v.string(),
  topology: TopologySchema,
  params: ParamsSchema,
  clients: v.array(v.string()),
  hasVerify: v.boolean(),
  limitMs: whole(MOST_MS),
})

/** A definition without its functions. It is enough to judge and draw a run, and cannot start one. */
export type Outline = v.InferOutput<typeof OutlineSchema>

/** Checks what a file exports. Throws a `CodeProblem`. */
export function outlineOf(exported: unknown, path: string): Outline {
  const read = v.safeParse(DefinitionSchema, exported)
  if (!read.success)
    throw new CodeProblem('bad-definition', { cause: v.summarize(read.issues) }, { file: path })
  const { title = path.split(/[/\\]/).at(-1)!, clients, verify, ...rest } = read.output
  return { ...rest, path, title, clients: Object.keys(clients), hasVerify: verify !== undefined }
}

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
