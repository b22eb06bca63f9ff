import type { ComponentType } from 'react'
import type { Picture } from '../scenario/scenario.ts'
import type { Pacing, PictureProps, RunView } from './run-view.ts'

export type PictureKind = Picture['kind']

export interface PictureKit {
  readonly Picture: ComponentType<PictureProps>
  readonly pacingOf: (run: RunView) => Pacing
}

const PICTURES: Record<PictureKind, () => Promise<PictureKit>> = {
  async timeline() {
    const [view, pace] = await Promise.all([
      import('./timeline/timeline.tsx'),
      import('./timeline/pacing.ts'),
    ])
    return { Picture: view.Timeline, pacingOf: pace.timelinePacing }
  },
  async load() {
    const [view, pace] = await Promise.all([import('./load/load-picture.tsx'), import('./load/pacing.ts')])
    return { Picture: view.LoadPicture, pacingOf: pace.loadPacing }
  },
  async bloom() {
    const [view, pace] = await Promise.all([import('./bloom/bloom-picture.tsx'), import('./bloom/pacing.ts')])
    return { Picture: view.BloomPicture, pacingOf: pace.bloomPacing }
  },
}

interface ThumbnailKit {
  readonly Thumbnail: ComponentType<{ run: RunView }>
}

const THUMBNAILS: Record<PictureKind, () => Promise<ThumbnailKit>> = {
  timeline: async () => ({ Thumbnail: (await import('./timeline/thumbnail.tsx')).TimelineThumbnail }),
  load: async () => ({ Thumbnail: (await import('./load/thumbnail.tsx')).LoadThumbnail }),
  bloom: async () => ({ Thumbnail: (await import('./bloom/thumbnail.tsx')).BloomThumbnail }),
}

export const loadPicture = (kind: PictureKind): Promise<PictureKit> => PICTURES[kind]()
export const loadThumbnail = (kind: PictureKind): Promise<ThumbnailKit> => THUMBNAILS[kind]()
