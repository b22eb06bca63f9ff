import { zh as timeline } from '../timeline/text.zh.ts'
import type { en } from './text.en.ts'

export const zh: typeof en = {
  names: timeline.names,
  states: timeline.states,
  offset: '偏移量 {offset}',
  view: '{master} {health}',
  leading: 'Leader · {health}',
  heldBy: '锁：{holder}',
  free: '锁：空闲',
  lag: '延迟 {lagMs}',
  links: { broken: '连接断开', cut: '✕ 分区' },
  abstract: '锁服务是一个抽象模型。',
}
