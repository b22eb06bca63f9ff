import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '你的配置',
  lead: '粘贴 `redis.conf` 或 `sentinel.conf`，用你自己的配置来运行。粘贴的内容只留在当前标签页里；只有模型会采用的配置才写入地址，密码绝不会写入。',
  apply: '应用',
  clear: '清除',
  place: '{file} 第 {line} 行',
}
