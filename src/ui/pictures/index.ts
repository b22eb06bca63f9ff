import type { ComponentType } from 'react'
import type { Picture } from '../../scenario/scenario.ts'
import type { Pacing, PictureProps, RunView } from '../run-view.ts'

export type PictureKind = Picture['kind']

export interface PictureKit {
  readonly Picture: ComponentType<PictureProps>
  readonly pacingOf: (run: RunView) => Pacing
}

const PICTURES: Record<PictureKind, () => Promise<{ KIT: PictureKit }>> = {
  timeline: () => import('./timeline/timeline.tsx'),
  load: () => import('./load/load-picture.tsx'),
  recipe: () => import('./recipe/recipe-picture.tsx'),
  bloom: () => import('./bloom/bloom-picture.tsx'),
  expiry: () => import('./expiry/expiry-picture.tsx'),
  eviction: () => import('./eviction/eviction-picture.tsx'),
}

export async function loadPicture(kind: PictureKind): Promise<PictureKit> {
  return (await PICTURES[kind]()).KIT
}
