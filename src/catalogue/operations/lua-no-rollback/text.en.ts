import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  symptoms: 'transaction rollback, atomic, partial write, MULTI EXEC error, Lua script error, ACID',
  title: 'Atomic does not mean all or nothing',
  summary:
    'Ann pays {amount} to Bob, and then to Cat. If another service has written Cat’s balance as `50.00`, `INCRBY` cannot add to it.',
  invariant: 'The total of the balances is unchanged.',
  unfair:
    'A restart wipes every account, however money is moved. That is a matter of persistence, not of rollback.',
  variants: {
    'script-error': {
      name: 'Lua script',
      summary: 'One script takes the money from Ann, and then adds it to the other account.',
      caveat: 'No other command runs during a script. But an error only stops it: what it has written stays.',
    },
    'multi-error': {
      name: 'MULTI and EXEC',
      summary: 'The same two commands run in a transaction.',
      caveat:
        'Only an error found while queueing cancels a transaction. If a command fails inside `EXEC`, all the others still take effect.',
    },
    'check-first': {
      name: 'Check, then write',
      summary: 'The script makes sure that both balances are whole numbers before its first write.',
      caveat:
        'It guards only against what you thought to check: an overflow would still stop it halfway. The refused payment is yours to handle.',
    },
  },
  params: { amount: 'Amount of each payment', hasDecimals: 'Cat’s balance is written as 50.00' },
  metrics: { paid: 'Payments made', failed: 'Payments with an error', missing: 'Money missing' },
  phrases: {
    'holds.title': 'No money was seen to go missing',
    'holds.detail':
      '{paid} {paid|payment|payments} went through and {failed} did not. No audit found a different total.',
    'total-changed.title': 'The money does not add up',
    'total-changed.detail': 'The accounts held {before} in all, and now hold {after}.',
    stalled: 'The payments were not carried out and audited.',

    opening: 'Ann has {ann}, Bob {bob} and Cat {cat}: {total} in all.',
    paid: 'The payment of {amount} to `{to}` goes through.',
    failed: 'The payment to `{to}` fails with `{error}`. Redis undoes nothing.',
    refused: 'The script refuses the payment to `{to}` before it writes anything.',
    balanced: 'Ann has {ann}, Bob {bob} and Cat {cat}: still {total}.',
    unbalanced: 'Ann has {ann}, Bob {bob} and Cat {cat}: now {total} in all.',

    'mark.total': 'total {before} → {after}',
  },
} satisfies ScenarioText
