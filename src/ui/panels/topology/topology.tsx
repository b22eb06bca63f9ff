import type { ReactNode } from 'react'
import { Cluster } from '../../pictures/cluster/cluster-picture.tsx'
import type { PanelProps } from '../../run-view.ts'

export function Topology(props: PanelProps): ReactNode {
  return <Cluster {...props} isCompact />
}
