import type { RedisNode } from '../node.ts'
import { Cluster } from './cluster.ts'
import { firstNodesConf } from './nodes-conf.ts'

/** For one node of a new cluster. Each of its starts finds the nodes.conf that the last one left. */
export function clusterJoiner(nodes: Parameters<typeof firstNodesConf>[0]): (node: RedisNode) => Cluster {
  const nodesConf = firstNodesConf(nodes)
  return (node) => new Cluster(node, nodesConf)
}
