import type { en } from './text.en.ts'

export const zh: typeof en = {
  command: '{command} 是 Redis {version} 新增的命令。Faultline 以 Redis 7.0 为准，这是 7.0 的回复。',
  option: '{command} 从 Redis {version} 起才支持 {option}。Faultline 以 Redis 7.0 为准，这是 7.0 的回复。',
  'bundled-module':
    '{prefix}.* 命令属于 {module} 模块，Redis Stack 和 Redis 8 自带该模块。Faultline 以不带模块的 Redis 7.0 为准。',
  module: '{prefix}.* 命令属于 {module} 模块。Faultline 以不带模块的 Redis 7.0 为准。',
}
