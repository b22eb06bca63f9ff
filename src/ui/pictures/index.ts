import type { ComponentType } from 'react'
import type { Picture } from '../../scenario/scenario.ts'
import type { Framing, Pacing, PictureProps, RunView } from '../run-view.ts'

export type PictureKind = Picture['kind']

export interface PictureKit {
  readonly Picture: ComponentType<PictureProps>
  /** With a framing, the shares run from 0 to 1 over its stretch alone. */
  readonly pacingOf: (run: RunView, framing?: Framing) => Pacing
}

/** The timeline of a user's own code has more to draw than any other. */
type KitName = PictureKind | 'ownCode' | 'cluster'

const PICTURES: Record<KitName, () => Promise<{ KIT: PictureKit }>> = {
  timeline: () => import('./timeline/timeline.tsx'),
  ownCode: () => import('./own-code/own-code-picture.tsx'),
  cluster: () => import('./cluster/cluster-picture.tsx'),
  load: () => import('./load/load-picture.tsx'),
  recipe: () => import('./recipe/recipe-picture.tsx'),
  bloom: () => import('./bloom/bloom-picture.tsx'),
  expiry: () => import('./expiry/expiry-picture.tsx'),
  eviction: () => import('./eviction/eviction-picture.tsx'),
}

export async function loadPicture(kind: KitName): Promise<PictureKit> {
  return (await PICTURES[kind]()).KIT
}
