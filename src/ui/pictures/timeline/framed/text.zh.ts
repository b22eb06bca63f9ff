import type { en } from './text.en.ts'

export const zh: typeof en = {
  soFar: {
    'mark.two-holders': '同时持锁',
    'mark.two-masters': '两个主节点并存',
    'mark.outage': '写入失败',
    'mark.waits': '等待',
  },
}
