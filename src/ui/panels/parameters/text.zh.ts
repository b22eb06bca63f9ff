import type { en } from './text.en.ts'

export const zh: typeof en = {
  heading: '调整参数',
  reset: '重置',
  seed: '随机种子',
  nextSeed: '换一个',
  exact: '{label}：精确值',
  on: '开',
  off: '关',
  units: { ms: 'ms', perSecond: '/s', bytes: 'B', count: '', ratio: '%', any: '' },
}
