import { lazy } from 'react'

// What a page has around its run. An embed shows none of these unless it is asked to.
export const ExportMenu = lazy(async () => ({
  default: (await import('../../panels/export/export-menu.tsx')).ExportMenu,
}))
export const FaultTools = lazy(async () => ({
  default: (await import('../../panels/faults/fault-list.tsx')).FaultTools,
}))
export const Parameters = lazy(async () => ({
  default: (await import('../../panels/parameters/parameters.tsx')).Parameters,
}))
export const Explore = lazy(async () => ({
  default: (await import('../../panels/explore/explore.tsx')).Explore,
}))
export const TermsOfRun = lazy(async () => ({
  default: (await import('../glossary/terms-of-run.tsx')).TermsOfRun,
}))
export const WayIntoLesson = lazy(async () => ({
  default: (await import('../home/lesson-link.tsx')).WayIntoLesson,
}))
export const MapPanel = lazy(async () => ({
  default: (await import('../../panels/map/map-panel.tsx')).MapPanel,
}))
