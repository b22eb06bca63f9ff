import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '术语表',
  lead: '课程和场景中用到的术语。带虚线下划线的词和图中的标签，悬停或轻点就能看到解释。',
  unknown: '术语表里没有“{id}”。',
  onThisPage: '本页术语',
  lesson: '相关课程',
  scenario: '看它运行',
  topics: '主题',
  groups: {
    types: '数据类型',
    commands: '命令',
    memory: '过期与内存',
    caches: '缓存',
    locks: '分布式锁',
    replication: '主从复制',
    sentinel: '哨兵与故障转移',
    cluster: '集群',
    disk: '持久化',
    clients: '客户端',
    faultline: 'Faultline 的用语',
  },
}
