import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A flash sale sells more than its stock',
  summary:
    '{buyers} {buyers|buyer arrives|buyers arrive} {arrivalGapMs} apart, at servers A and B in turn, for a stock of {stock}. An order takes {workMs} to prepare.',
  invariant: 'No more is sold than the stock.',
  variants: {
    'no-lock': {
      name: 'No lock',
      summary: 'A server reads the stock, prepares the order if there is any, and subtracts one.',
      caveat:
        'The subtraction is atomic, but the check before it is stale: everyone who saw stock gets a unit.',
    },
    'process-lock': {
      name: 'Lock in the process',
      summary: 'A mutex, such as Java’s `synchronized`, lets each server serve one buyer at a time.',
      caveat:
        'It passes every test on one server. With two there are two mutexes, and both can sell the last unit.',
    },
    cas: {
      name: 'Compare and set',
      summary: 'The update applies only if the stock is still what was read. A buyer who loses starts again.',
      caveat:
        'Each round has one winner, and the rest repeat their work. Without the retry, buyers are refused while stock remains.',
    },
    'stock-positive': {
      name: 'WHERE stock > 0',
      summary: 'The update itself checks that stock remains, so nobody needs to retry.',
      caveat: 'Every buyer still reaches the database, and updates queue for the lock on one row.',
    },
    'watch-multi': {
      name: 'WATCH and MULTI',
      summary:
        'The stock is in Redis. `EXEC` does nothing if it has changed since `WATCH`, and the buyer starts again.',
      caveat:
        'Retries grow with the crowd. Each buyer needs a connection to itself, and a silent reconnect drops the watch.',
    },
    'redis-lock': {
      name: 'Redis lock',
      summary: 'Both servers take one lock in Redis, with `SET NX PX`, around the check and the update.',
      caveat:
        'The whole sale serves one buyer at a time. It oversells again if a holder outlasts its {leaseMs} lease, or Redis loses the lock.',
    },
    'lua-decrement': {
      name: 'Lua decrement',
      summary:
        'The stock is in Redis. One script checks it and takes a unit, and the order is prepared afterwards.',
      caveat:
        'A server that dies after the script strands its unit, and a failover can forget a decrement. A client that resends, as ioredis does by default, can run the script twice, and take two units for one buyer. Keep `WHERE stock > 0` in the database as the last guard.',
    },
  },
  params: {
    stock: 'Stock',
    buyers: 'Buyers',
    arrivalGapMs: 'Gap between buyers',
    workMs: 'Time to prepare an order',
    leaseMs: 'Lease of the lock',
  },
  metrics: {
    sold: 'Sold',
    oversold: 'Oversold',
    retries: 'Retries after a conflict',
    saleMs: 'Time to answer everyone',
  },
  phrases: {
    'holds.title': 'Nothing was oversold',
    'holds.detail': 'The servers sold {sold} of a stock of {stock}.',
    'oversold.title': 'More was sold than the stock',
    'oversold.detail': 'The servers sold {sold}, and the stock was {stock}.',
    stalled: 'Stock that buyers wanted was left unsold.',
    'few-buyers':
      'There is a unit for every buyer, so nothing could be oversold. Raise “Buyers” above “Stock”.',
    'one-server':
      '{server} gave no buyer an answer, so two servers never shared the sale. Remove the fault that stops it, or Redis.',
    'not-sold-out':
      'No buyer was turned away after all of the stock had been sold. Remove the fault that loses the stock or ends the sale early.',
    'unheard-sale':
      'The database’s stock fell below zero, but a server never heard of its sale, and so told no buyer. Remove the fault that stops it.',

    reads: 'For buyer {item}, server {client} reads a stock of {seen}, and starts on the order.',
    reserves: 'For buyer {item}, the script finds stock and takes a unit in one step.',
    conflict:
      'The stock has changed since it was read for buyer {item}. The update is refused, and {client} starts again.',
    sells: '{client} sells a unit to buyer {item}.',
    'sells-last': '{client} sells the last unit to buyer {item}.',
    oversells: '{client} sells buyer {item} a unit that does not exist.',
    'oversells.unchecked':
      '{client} goes by the stock that it read, and sells buyer {item} a unit that does not exist.',
    'oversells.reset':
      'The reset ended the `WATCH` for buyer {item}. {client}’s library reconnects without a word, so `EXEC` runs unguarded, and sells a unit that does not exist.',
    'oversells.unwatched':
      'The restart ended the `WATCH` for buyer {item}. {client}’s library reconnects without a word, so `EXEC` runs unguarded, and sells a unit that does not exist.',
    overruns: '{client}’s lease of {leaseMs} runs out before it has finished with its buyer.',
    'sold-out': '{client} finds no stock for buyer {item}, and says that the sale is over.',
    tally:
      'In all: {sold} sold of a stock of {stock}, with {retries} {retries|retry|retries} after a conflict.',

    'mark.done': 'sale {item}',
    'mark.oversold': 'sale {sale} of {stock}',
    'mark.sold-out': 'sold out',
  },
} satisfies ScenarioText
