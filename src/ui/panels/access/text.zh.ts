import type { en } from './text.en.ts'

export const zh: typeof en = {
  skip: '跳到正文',
  allKeys: '全部快捷键',
  verdict: '{variant}：{title}。{detail}',
  end: '运行结束：{title}。',
  views: '视图',
  names: {
    timeline: '消息时序',
    cluster: '节点',
    load: '负载',
    bloom: '位图',
    expiry: '过期字典',
    eviction: '淘汰',
    recipe: '数据',
    events: '事件',
  },
  pictures: {
    timeline: '{lanes} 之间的消息时间线。',
    cluster: '{lanes} 在当前时刻的状态，以及它们之间的消息。',
    load: '请求量、数据库负载和延迟随时间变化的图表。',
    bloom: '布隆过滤器的各个位，以及误判率图表。',
    expiry: '定期删除扫描过期字典的过程，以及残留的过期键。',
    eviction: '命中率随时间的变化，以及每个被淘汰的键是如何选出的。',
    recipe: '各条命令及其回复，以及它们留下的数据。',
  },
  summary: '{picture}本次运行持续 {endMs}。“事件”视图以表格列出整个过程。',
}
