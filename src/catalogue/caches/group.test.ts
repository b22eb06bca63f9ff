import { describeGroup } from '../testing/describe-group.ts'

describeGroup('caches')
