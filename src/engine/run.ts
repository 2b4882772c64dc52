import { type Account, AccountView } from "../account/account.js";
import { Broker, type BrokerSettings } from "../account/broker.js";
import type { UniverseScope } from "./candidates.js";
import { Journal, type LogLine } from "./journal/journal.js";
import type { StageSet } from "./strategy/stage-set.js";

export interface RunSettings extends BrokerSettings, UniverseScope {
  readonly seed: number;
}

/** One account, and the journal of what was decided for it. Several strategies may trade it in turn. */
export interface Run {
  readonly settings: RunSettings;
  readonly broker: Broker;
  readonly account: Account;
  readonly journal: Journal;
}

export function openRun(settings: RunSettings, onLog?: (line: LogLine) => void): Run {
  const journal = new Journal(settings.market, onLog);
  const broker: Broker = new Broker(settings, (...warning) => journal.addWarning(broker.index, ...warning));
  return { settings, broker, account: new AccountView(broker), journal };
}

/** What a run needs in order to go on with an account that has a record. */
export interface Playback {
  /** Takes the broker to a day's close, in place of its `advanceTo`. */
  settle(index: number): void;
  /** Whether to rebalance on a day, given whether the schedule is due. */
  rebalances(index: number, isDue: boolean): boolean;
}

/** One strategy trading from one calendar index to another, both included. */
export interface Phase {
  readonly stages: StageSet;
  readonly firstIndex: number;
  readonly lastIndex: number;
  /**
   * A user's real account, which is rebalanced on the last day whatever the schedule. Risk models still watch the
   * simulated account, because only that one has a history to judge.
   */
  readonly live?: Run;
  readonly playback?: Playback;
  /** Leaves out of the pipeline's days those on which no stage has anything to do. */
  readonly skipsIdleDays?: boolean;
}
