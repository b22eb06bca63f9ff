export const en = {
  command: '{command} came with Redis {version}. Faultline follows Redis 7.0, and this is its reply.',
  option:
    '{command} has taken {option} since Redis {version}. Faultline follows Redis 7.0, and this is its reply.',
  'bundled-module':
    'The {prefix}.* commands belong to the {module} module, which comes with Redis Stack and Redis 8. Faultline follows Redis 7.0 with no modules.',
  module:
    'The {prefix}.* commands belong to the {module} module. Faultline follows Redis 7.0 with no modules.',
}
